"""The only place that runs a submission. It reports facts and never grades."""
