"""The parts of the model trial page."""
