"""Measurements. Run one from tests/ as `python3 -m benchmarks.NAME --help`."""
