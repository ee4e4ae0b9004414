"""Keeps someone's right-to-left text from reordering ours around it (Unicode annex 9)."""

import re

# Overrides, embeddings and isolates reach past the text that holds them; so do the two marks.
_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069\u200f\u061c]")
_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_LEFT_TO_RIGHT = "\N{LEFT-TO-RIGHT MARK}"
# Within a name: signs, or a number between spaces. A number among signs is taken for ours.
_JOINT = "(?:[ ,.'\"()/&\u200c\u200d-]{1,4}| ?[0-9]{1,9} ?)"
_NAME = re.compile(f"{_LETTER}+(?:{_JOINT}{_LETTER}+)*{_LEFT_TO_RIGHT}?")


def contained(text: str) -> str:
    """For showing, never for storing. A mark after each such name ends its hold on what follows."""
    return text if text.isascii() else _NAME.sub(_with_mark, without_controls(text))


def without_controls(text: str) -> str:
    """For a cell that a program may read, which must gain no mark."""
    return _CONTROLS.sub("", text)


def _with_mark(name: re.Match[str]) -> str:
    return name[0].removesuffix(_LEFT_TO_RIGHT) + _LEFT_TO_RIGHT
