"""From an Assignment to a Suite: every scored case, with its answer."""
