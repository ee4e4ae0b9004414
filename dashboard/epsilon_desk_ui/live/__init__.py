"""Answers that follow a slider while it moves. Python works out every frame beforehand."""
