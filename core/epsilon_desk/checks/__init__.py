"""The questions that a scenario answers, one to a folder. Internal."""
