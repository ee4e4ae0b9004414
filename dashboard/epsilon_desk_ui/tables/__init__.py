"""Taking a table from a visitor."""
