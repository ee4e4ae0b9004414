"""Figures from other people's work, each with its source. Internal."""
