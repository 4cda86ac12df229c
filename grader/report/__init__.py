"""From a Result to words and pages."""
