"""A plan in the officer's own words, such as "12 monthly tables and a yearly model".

Words that could mean two things are read as the costlier, or asked about. The one exception is
the usual way to say "one a month" in a year's plan: "12 monthly", and likewise "4 quarterly".
"""

import re
from typing import NamedTuple

from epsilon_desk.checks.timeline.inputs import (
    Frequency,
    ScheduledSpend,
    SpendKind,
    TimelineInputs,
    assumed_spend,
)
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Text
from epsilon_desk.foundation.wording import listed, number, queries, quoted, sentence_case

PLAN = Text(
    "What will you publish?",
    "Also “3 tables a month”, “a one-off model” or “10,000 queries a day”.",
    longest=1200,
    may_be_blank=True,
)

_PERIODS: dict[str, Frequency] = {
    "day": "daily",
    "week": "weekly",
    "month": "monthly",
    "quarter": "quarterly",
    "year": "yearly",
}
_A_PERIOD = {often: f"a {each}" for each, often in _PERIODS.items()}
_ADJECTIVES: dict[str, Frequency] = {
    **{each: each for each in _PERIODS.values()},
    **dict.fromkeys(("annual", "annually"), "yearly"),
    **dict.fromkeys(("once", "one-off", "single"), "once"),
}
_IN_A_YEAR: dict[Frequency, int] = {"weekly": 52, "monthly": 12, "quarterly": 4}
_A_YEAR = 365
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {"a": 1, "an": 1} | {word: n for n, word in enumerate(_NUMBER_WORDS.split(), 1)}
_COUNT = rf"[1-9]\d{{0,2}}(?:[, ]\d{{3}}){{1,3}}|\d{{1,12}}|{'|'.join(_NUMBERS)}"

_BETWEEN = re.compile(
    r"[;+]|\s&\s|,(?!\d{3}\b)|\b(?:and|plus|then|as well as)\b|\.\s|\.$", re.IGNORECASE
)
_OPENING = re.compile(
    r"^(?:(?:we|i)\s+(?:\w+\s+){0,2}?)?(?:publish|release|train|answer)\s+", re.IGNORECASE
)
_PER_PERIOD = re.compile(
    rf"(?:\b(?P<times>once|twice|(?:{_COUNT})\s+times)\s+)?"
    rf"(?:\b(?:a|per|each|every)\s+|/\s*)(?P<period>{'|'.join(_PERIODS)})\b",
    re.IGNORECASE,
)
_ADJECTIVE = re.compile(rf"(?<![\w-])(?:{'|'.join(_ADJECTIVES)})(?![\w-])", re.IGNORECASE)
_LEADING_COUNT = re.compile(rf"^(?:{_COUNT})(?:\s+|$)", re.IGNORECASE)
# Left over in a name, any of these would be a quantity that nothing has counted.
_UNREAD = re.compile(
    rf"\d|\b(?:{'|'.join(_NUMBERS)}|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|tens|[km]|bn"
    r"|(?:dozen|hundred|thousand|[mb]illion|lot|load|pair)s?|few|several|many|some|couple|multiple"
    r"|various|unlimited|more|both|all|half|semi|double|twice|thrice|times|again|often"
    r"|each|every|per|no|not|except|or|other|(?:mon|tues|wednes|thurs|fri|satur|sun|week)days?"
    r"|(?!family|supply|assembly|anomaly|elderly)\w+ly"
    rf"|(?:bi|semi)?-?(?:{'|'.join([*_PERIODS, *_ADJECTIVES])}|hour|night|fortnight)s?)\b",
    re.IGNORECASE,
)
_QUERIES = re.compile(r"\b(?:quer(?:y|ies)|questions?)$", re.IGNORECASE)
_MODEL = re.compile(r"model|train|classifier|network|\b(?:ai|llm)s?\b", re.IGNORECASE)


class _Item(NamedTuple):
    name: str
    how_many: int
    repeats: Frequency


def in_words(plan: TimelineInputs) -> str:
    each_day = [f"{queries(plan.queries_per_day)} a day"] if plan.queries_per_day else []
    return listed([*(_phrase(spend, plan.horizon) for spend in plan.scheduled), *each_day])


def how_often(spend: ScheduledSpend) -> str:
    """Such as "1 a month", which shows how her words were read."""
    return f"{number(spend.how_many)} {_A_PERIOD.get(spend.repeats, 'in all')}"


def from_words(typed: str, plan: TimelineInputs) -> TimelineInputs:
    """`plan` with what `typed` describes. A spend that it already has keeps its cost."""
    text = " ".join(PLAN.check(typed).split())
    spends, per_day = [], 0
    for clause, spend in _clauses(text, plan):
        if spend:
            spends.append(spend)
            continue
        item = _item(clause, plan.horizon)
        if _QUERIES.search(item.name) and item.repeats == "daily":
            per_day += item.how_many
        else:
            is_taken = any(each.name == item.name for each in spends)
            name = f"{item.name} ({item.repeats})" if is_taken else item.name
            spends.append(_spend(item._replace(name=name), plan, text))
    return plan.edited({"scheduled": spends, "queries_per_day": per_day})


def _phrase(spend: ScheduledSpend, horizon: int) -> str:
    name = spend.name.removesuffix(f" ({spend.repeats})")
    name = name if name[1:2].isupper() else name[:1].lower() + name[1:]
    period = _A_PERIOD.get(spend.repeats, "once")
    often = "one-off" if spend.repeats == "once" else spend.repeats
    is_plural, how_many = bool(re.search("[^sui]s$", name)), number(spend.how_many)
    if spend.how_many > 1:
        return f"{how_many} {name} {period}" if is_plural else f"{name} {how_many} times {period}"
    if not is_plural:
        return f"a {often} {name}"
    is_a_whole_year = horizon == _A_YEAR and not spend.first_after
    count = _IN_A_YEAR.get(spend.repeats) if is_a_whole_year else None
    return f"{count} {often} {name}" if count else f"{often} {name}"


def _clauses(text: str, plan: TimelineInputs) -> list[tuple[str, ScheduledSpend | None]]:
    """Each with the spend that it already stands for, whose name may hold anything."""
    known = {" ".join(_phrase(each, plan.horizon).split()): each for each in plan.scheduled}
    phrases = "|".join(map(re.escape, sorted(known, key=len, reverse=True))) or "(?!)"
    whole = rf"(?:^|(?<=, )|(?<= and ))({phrases})(?=$|, | and )"
    clauses: list[tuple[str, ScheduledSpend | None]] = []
    for piece in re.split(whole, text):
        if piece in known:
            clauses.append((piece, known[piece]))
        else:
            clauses += [(each.strip(), None) for each in _BETWEEN.split(piece) if each.strip()]
    return clauses


def _item(clause: str, horizon: int) -> _Item:
    rest, times = _OPENING.sub("", clause), 1
    if per := _PER_PERIOD.search(rest):
        repeats, found = _PERIODS[per["period"].lower()], per
        words = (per["times"] or "once").lower()
        times = {"once": 1, "twice": 2}.get(words) or _count(words.removesuffix("times"))
    elif adjective := _ADJECTIVE.search(rest):
        repeats, found = _ADJECTIVES[adjective[0].lower()], adjective
    else:
        raise InputError(
            f"How often is {quoted(clause)}? Choose once, daily, weekly, monthly, quarterly or "
            "yearly. If none is right, take the next more frequent."
        )
    before, after = rest[: found.start()].strip(), rest[found.end() :].strip()
    rest = f"{before} {after}".strip()
    leading = _LEADING_COUNT.match(rest)
    how_many = times * (_count(leading[0]) if leading else 1)
    name = rest[leading.end() if leading else 0 :].strip(" :")
    if not name or not how_many or _UNREAD.search(name):
        raise InputError(
            f"{quoted(clause)} is not understood. Write only how many (in digits), of what and how "
            "often, as in “3 tables a month”."
        )
    if _QUERIES.search(name):
        if not leading:
            raise InputError(
                f"How many are {quoted(clause)}? Say, for example, “500 queries a day”."
            )
    elif not per and _LEADING_COUNT.fullmatch(before) and how_many == _IN_A_YEAR.get(repeats):
        if horizon != _A_YEAR:
            raise InputError(
                f"{quoted(clause)} can mean two things when the plan is not a year long. Leave out "
                f"the number for one at a time, or put “{repeats}” last."
            )
        how_many = 1
    return _Item(sentence_case(name), how_many, repeats)


def _count(words: str) -> int:
    return _NUMBERS.get(words.strip().lower()) or int(re.sub(r"\D", "", words))


def _spend(item: _Item, plan: TimelineInputs, text: str) -> ScheduledSpend:
    """At the cost of her spend of that name, or of one like it that `text` no longer names."""
    namesakes = [each for each in plan.scheduled if _stem(each) == _stem(item)]
    renamed = [
        each
        for each in plan.scheduled
        if _stem(each) not in text.lower()
        and (each.repeats, _kind(each.name)) == (item.repeats, _kind(item.name))
    ]
    earlier = max(
        namesakes or renamed,
        key=lambda each: (each.repeats == item.repeats, each.epsilon),
        default=assumed_spend(item.name, item.repeats, _kind(item.name)),
    )
    start = earlier.first_after if namesakes and earlier.repeats == item.repeats else 0
    return earlier.edited({**item._asdict(), "first_after": start})


def _stem(spend: _Item | ScheduledSpend) -> str:
    return spend.name.removesuffix(f" ({spend.repeats})").lower().removesuffix("s")


def _kind(name: str) -> SpendKind:
    return "query" if _QUERIES.search(name) else "model" if _MODEL.search(name) else "table"
