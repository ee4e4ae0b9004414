"""A scenario, its stored forms, and what the checks find about it. Internal."""
