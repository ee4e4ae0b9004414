"""Does this vendor's ε hold?"""
