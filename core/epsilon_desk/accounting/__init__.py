"""Privacy accounting. Internal: this package exports nothing."""
