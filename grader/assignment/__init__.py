"""From mazes.yaml to an Assignment."""
