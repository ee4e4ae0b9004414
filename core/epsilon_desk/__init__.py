"""The models behind Epsilon Desk.

Only what `accounting` and `tables` export is public. The rest may change between releases.
"""

__version__ = "0.1.0"
