"""The parts of the release page."""
