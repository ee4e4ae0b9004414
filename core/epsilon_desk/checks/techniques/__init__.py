"""Is differential privacy the right tool?"""
