"""Opacus: its accountant's state, and the arguments of make_private."""

import re
from collections.abc import Iterator
from dataclasses import replace

from epsilon_desk.checks.claims.history import MOST_PHASES, ClaimedPhase, TrainingHistory
from epsilon_desk.checks.claims.readers.python_code import Call, Code
from epsilon_desk.checks.claims.readers.reader import (
    Found,
    Paste,
    damaged,
    default,
    pieces,
    spelt_out,
)
from epsilon_desk.checks.training.inputs import LEAST_NOISE
from epsilon_desk.foundation.errors import InputError

SOURCE = "opacus"

_HISTORY = re.compile(
    # With its key, or as accountant.history prints it.
    r"""(?:["']history["']\s*+[:,]\s*+(?=\[\s*+[][(])"""
    r"|(?=\[\s*+\(\s*+[\w.()+-]++\s*+,\s*+[\w.()+-]++\s*+,\s*+\d++\s*+\)))\["
)
_MAKE_PRIVATE = re.compile(r"\bmake_private(?:_with_epsilon)?\s*+\((?!\s*+(?:\.\.\.)?\))")
_ENGINE = re.compile(r"\bPrivacyEngine\s*+\(")
_LOADER = re.compile(r"\b(\w{1,80})\s*+=\s*+[\w.]{0,40}DataLoader\(")
_GET_EPSILON = re.compile(r"\bget_epsilon\(")
_SCHEDULE = re.compile(
    r"\b(?:Exponential|Step|Lambda)Noise(?=\()|optimizer\.noise_multiplier\s*+[*/-]?=(?!=)"
)
_GDP = re.compile(r"""(?:mechanism|accountant)["']?\s*+[:,=]\s*+["']gdp["']""")
# max_grad_norm changes no ε.
_ARGUMENTS = {
    "noise_multiplier": "noise_multiplier",
    "target_epsilon": "claimed_epsilon",
    "target_delta": "claimed_delta",
    "epochs": "epochs",
}


def read(paste: Paste) -> Iterator[Found]:
    code = Code(paste)
    history, words = _history(code)
    calls = list(code.calls(_MAKE_PRIVATE))
    if not (history or calls):
        return
    yield Found("kind", "training", "")
    yield Found("unit", "record", words or "make_private", "implied", is_weak=True)
    if history:
        yield from _of_history(history, words)
    for call in calls:
        yield from _of_call(call, history)
        yield from _of_loader(code, call)
    yield from _of_the_rest(code)


def _history(code: Code) -> tuple[TrainingHistory | None, str]:
    found: dict[TrainingHistory, str] = {}
    for match in pieces(_HISTORY, code.text):
        written = code.text[match.end() - 1 :]
        phases = code.value_from(match.end() - 1)
        if phases == []:
            raise InputError("The Opacus history is empty. Ask for it as it is after training.")
        if not isinstance(phases, list) or not all(map(_is_a_phase, phases)):
            raise damaged("Opacus history", written)
        first, *others = re.split(r"(?<=\d)\s*([])])\s*(?=[],])", written[:300], maxsplit=1)
        words = first + "".join(others[:1]) + ("]" if len(phases) == 1 else ", ...")
        found[TrainingHistory(tuple(ClaimedPhase(*each) for each in phases))] = words
    if len(found) > 1:
        raise InputError(
            "The text holds two different Opacus histories. Ask for the last one of the model "
            "that will be used, and how many other runs there were."
        )
    return next(iter(found.items()), (None, ""))


def _is_a_phase(value: object) -> bool:
    match value:
        case [int() | float() as noise, int() | float() as rate, int() as steps]:
            return 0 <= noise < 1e300 and 0 < rate < 1e300 and 0 < steps < 1e300
    return False


def _of_history(history: TrainingHistory, words: str) -> Iterator[Found]:
    if history.least_noise < LEAST_NOISE:
        yield Found("no noise", True, words)
        return
    if len(history.phases) > MOST_PHASES:
        yield Found("joined phases", True, words)
    first, *later = history.in_at_most(MOST_PHASES).phases
    for name, value in zip(("noise_multiplier", "sample_rate", "stated_steps"), first, strict=True):
        yield Found(name, value, words)
    yield Found("later_phases", later, words if later else "")


def _of_call(call: Call, history: TrainingHistory | None) -> Iterator[Found]:
    for argument, name in _ARGUMENTS.items():
        if given := call.named.get(argument):
            value = given.value if isinstance(given.value, int | float) else None
            # A schedule moves the noise on from where the call set it, and the history follows.
            is_scheduled = name == "noise_multiplier" and history and len(history.phases) > 1
            yield replace(spelt_out(name, value, given.words), is_weak=bool(is_scheduled))
    if given := call.named.get("poisson_sampling"):
        sampling = (
            {True: "poisson", False: "shuffled"}[given.value]
            if isinstance(given.value, bool)
            else None
        )
        yield spelt_out("sampling", sampling, given.words)
    elif not call.is_open:
        yield default("sampling", "poisson", "make_private, with no poisson_sampling")


def _of_loader(code: Code, call: Call) -> Iterator[Found]:
    """Only the loader that is made private. Another is for testing."""
    used = call.named.get("data_loader")
    for loader in code.calls(_LOADER) if used else ():
        if used and used.words == f"data_loader={loader.start[1]}":
            if (size := loader.named.get("batch_size")) and isinstance(size.value, int):
                yield Found("batch_size", size.value, size.words)
            if (dropped := loader.named.get("drop_last")) and dropped.value is not False:
                yield Found("drops last batch", True, dropped.words)


def _of_the_rest(code: Code) -> Iterator[Found]:
    for engine in code.calls(_ENGINE):
        secure = engine.named.get("secure_mode")
        if secure and secure.value is False:
            yield Found("ordinary random numbers", True, secure.words)
        elif not (secure or engine.is_open):
            yield default("ordinary random numbers", True, "PrivacyEngine, with no secure_mode")
    for call in code.calls(_GET_EPSILON):
        delta = call.named.get("delta") or next(iter(call.positional), None)
        if delta and isinstance(delta.value, float):
            yield Found("claimed_delta", delta.value, f"get_epsilon({delta.words})", is_weak=True)
    if schedule := _SCHEDULE.search(code.text):
        yield Found("needs history", True, schedule[0])
    if gdp := _GDP.search(code.text):
        yield Found("gdp", True, gdp[0])
