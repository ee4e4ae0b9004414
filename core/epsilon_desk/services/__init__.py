"""One function for each thing that changes stored state, which pages and commands both call.

Each takes the Actor, and checks their access before anything else.
"""
