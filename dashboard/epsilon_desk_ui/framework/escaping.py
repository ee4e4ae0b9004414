"""MarkupSafe's Markup, but text that goes into it can neither add HTML nor reorder its line."""

from typing import Any, Self

import markupsafe

from epsilon_desk.foundation.direction import contained


class Markup(markupsafe.Markup):
    __slots__ = ()

    @classmethod
    def escape(cls, s: Any, /) -> Self:  # noqa: ANN401 - as in MarkupSafe
        is_text = isinstance(s, str) and not isinstance(s, markupsafe.Markup)
        return super().escape(contained(s) if is_text else s)


escape = Markup.escape
