"""Trying a plan on real rows, with ordinary random numbers, and comparing it with the truth.

Nothing here is private, and nothing here may be stored or published.
"""
