"""A whole class: finding submissions, grading them, returning the grades."""
