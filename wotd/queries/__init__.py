"""Reads for pages, the API and exports."""
