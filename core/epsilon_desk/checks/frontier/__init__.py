"""Can a model be both accurate enough and private enough?"""
