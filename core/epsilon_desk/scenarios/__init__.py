"""A scenario, its stored forms, and what the views find about it. Internal."""
