"""Is the service still fast enough with its defenses on?"""
