"""Spreadsheets as people save them. Only the names in `__all__` are public: see docs/files.md."""

from epsilon_desk.foundation.errors import FormatError
from epsilon_desk.tables.questions import Question
from epsilon_desk.tables.table import AmbiguityWarning, Table, read_table

__all__ = ["AmbiguityWarning", "FormatError", "Question", "Table", "read_table"]
