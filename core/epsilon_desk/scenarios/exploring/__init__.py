"""Exploring a check with its sliders: where they stop, what an ε buys, and a pinned position."""
