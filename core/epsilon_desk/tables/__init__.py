"""Spreadsheets. Internal: this package exports nothing."""
