"""Guess first: predict an answer, then see what the model finds."""
