"""What can an attacker learn about one person?"""
