"""Time mazegrade against its peers, on Linux: `python -m benchmarks --help`."""
