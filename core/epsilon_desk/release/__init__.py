"""Private statistics from a table. Internal."""
