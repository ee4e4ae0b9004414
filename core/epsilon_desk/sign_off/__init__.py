"""What an officer signs for: the stored record of a budget, or of one release in it."""
