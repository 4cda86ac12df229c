"""The instructor's small commands: init, validate, solve and demo."""
