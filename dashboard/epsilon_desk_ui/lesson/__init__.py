"""Guess first."""
