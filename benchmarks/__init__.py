"""Ratios measured side by side. Run `python -m benchmarks`; docs/performance.md has the method."""
