"""MarkupSafe's Markup, but text that goes into it can neither add HTML nor reorder its line."""

from typing import Any, Self

import markupsafe

from epsilon_desk.foundation.direction import contained


class Markup(markupsafe.Markup):
    __slots__ = ()

    @classmethod
    def escape(cls, s: Any, /) -> Self:  # noqa: ANN401 - as in MarkupSafe
        if type(s) is cls:
            return s
        is_text = isinstance(s, str) and not isinstance(s, markupsafe.Markup)
        return super().escape(contained(s) if is_text else s)

    def format(self, *args: Any, **kwargs: Any) -> Self:  # noqa: ANN401
        """Several times as quick as MarkupSafe's, which parses the template in Python."""
        named = {name: self.escape(each) for name, each in kwargs.items()}
        return type(self)(str.format(self, *map(self.escape, args), **named))


escape = Markup.escape
