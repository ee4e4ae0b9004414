"""Saving, comparing, sharing and signing off a scenario."""
