"""How long will the privacy budget last?"""
