"""The planning views. Internal.

Each has `inputs` (what the user sets), `model` (`assess`: the arithmetic) and `explanation`
(`explain`: the verdict, the fixes and the report lines, in words).
"""
