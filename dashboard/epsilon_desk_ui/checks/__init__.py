"""The parts of the checks' pages."""
