"""Timings and quality measures. docs/performance.md says how to run them."""
