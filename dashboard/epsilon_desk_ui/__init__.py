"""The Epsilon Desk dashboard and command line.

Internal: every module here may change between releases. docs/formats.md lists what is stable.
"""
