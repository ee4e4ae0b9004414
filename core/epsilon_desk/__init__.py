"""The models behind Epsilon Desk.

Internal: every module here may change between releases. docs/formats.md lists what is stable.
"""

__version__ = "0.1.0"
