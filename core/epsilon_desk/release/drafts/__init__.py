"""A release as it is being typed, on the page or the command line, and as it is saved."""
