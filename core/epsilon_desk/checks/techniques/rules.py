"""The table of rules. For each technique, the first row whose facts all hold decides."""

from enum import Enum
from typing import NamedTuple


class Fact(Enum):
    """Each is worded to follow "when"."""

    STATISTICS = "the aim is statistics"
    MODEL = "the aim is a model"
    PUBLISHED = "results are published"
    EXACT = "exact answers about individuals are needed"
    SEVERAL = "several organisations hold data"
    ALL_TRUSTED = "everyone who handles the records may see them"
    FROM_PROVIDER = "the provider must not see the records"
    FROM_PARTNERS = "partners must not see the records"
    FROM_US = "even you must not see the records"
    # Nothing is published, and those who get the results may see the records anyway.
    KEPT_INSIDE = "results reach only people who may see the records"
    TOO_FEW = "there are too few people"
    # Statistics, from people's own devices, with enough of them for local noise.
    LOCAL_FITS = "local noise can do the job"
    PUBLIC_EXAMPLES = "public examples exist"
    DISTRUSTS_CHIPS = "you cannot rely on a chip maker"


class Suitability(Enum):
    RECOMMENDED = "recommended"
    CONSIDER = "worth considering"
    NO = "not for this case"


class TechniqueRule(NamedTuple):
    when: tuple[Fact, ...]
    fit: Suitability
    because: str


def _rule(fit: Suitability, because: str, *when: Fact) -> TechniqueRule:
    return TechniqueRule(when, fit, because)


_YES, _MAYBE, _NO = Suitability
_EXACT = _rule(_NO, "Its noise exists to prevent exact answers about individuals.", Fact.EXACT)
_INSIDE = _rule(_NO, "Nobody would learn from the results what they may not.", Fact.KEPT_INSIDE)
_TRUSTED = _rule(_NO, "It hides the raw records, and you do not need that.", Fact.ALL_TRUSTED)
_FOR_MODELS = _rule(_NO, "It trains models.", Fact.STATISTICS)
_UNPUBLISHED = _rule(_MAYBE, "Even a result kept among those involved can give a record away.")
_LOCAL_INSTEAD = _rule(_MAYBE, "Local noise does this job more simply.", Fact.LOCAL_FITS)

RULES: dict[str, tuple[TechniqueRule, ...]] = {
    "central": (
        _EXACT,
        _INSIDE,
        _rule(_NO, "DP-SGD and PATE are its forms for models.", Fact.MODEL),
        _rule(_NO, "The noise would be more than the error you accept.", Fact.TOO_FEW),
        _rule(_MAYBE, "More accurate, if the records are added up unseen.", Fact.LOCAL_FITS),
        _rule(_YES, "It limits what published figures reveal about anyone.", Fact.PUBLISHED),
        _UNPUBLISHED,
    ),
    "local": (
        _EXACT,
        _rule(_YES, "Nobody, not even you, can be sure of any one answer.", Fact.LOCAL_FITS),
        _rule(_NO, "It is too noisy to train most models.", Fact.MODEL),
        _rule(_NO, "It is meant for individuals' devices, not organisations.", Fact.SEVERAL),
        _rule(_NO, "It would need more people for the error you accept.", Fact.FROM_US),
        _rule(_NO, "You may see the records, so its extra noise buys nothing."),
    ),
    "dp-sgd": (
        _EXACT,
        _INSIDE,
        _FOR_MODELS,
        _rule(_MAYBE, "With so few people, only a pretrained model stands a chance.", Fact.TOO_FEW),
        _rule(_YES, "It limits what a shared model reveals about anyone.", Fact.PUBLISHED),
        _UNPUBLISHED,
    ),
    "pate": (
        _EXACT,
        _INSIDE,
        _FOR_MODELS,
        _rule(_NO, "Each of its many models would have too little to learn from.", Fact.TOO_FEW),
        _rule(_MAYBE, "It works with any kind of model that sorts cases.", Fact.PUBLIC_EXAMPLES),
        _rule(_NO, "It needs public examples like yours."),
    ),
    "multi-party": (
        _TRUSTED,
        _LOCAL_INSTEAD,
        _rule(_YES, "Partners get a joint result without pooling records.", Fact.FROM_PARTNERS),
        _rule(_YES, "Servers that do not collude can each hold only a share.", Fact.FROM_US),
        _rule(_MAYBE, "It spreads the trust over several organisations.", Fact.SEVERAL),
        _rule(_NO, "It needs several independent parties."),
    ),
    "homomorphic": (
        _TRUSTED,
        _LOCAL_INSTEAD,
        _rule(_MAYBE, "It can work, but someone must hold the key.", Fact.FROM_PARTNERS),
        _rule(_MAYBE, "It can work, if someone else holds the key.", Fact.FROM_US),
        _rule(_MAYBE, "It can run a small model, but is too slow to train most.", Fact.MODEL),
        _rule(_YES, "The provider computes without being trusted.", Fact.DISTRUSTS_CHIPS),
        _rule(_MAYBE, "It trusts no chip maker, but is far slower."),
    ),
    "trusted-hardware": (
        _TRUSTED,
        _rule(_NO, "It rests on trust in the chip's maker.", Fact.DISTRUSTS_CHIPS),
        _LOCAL_INSTEAD,
        _rule(_MAYBE, "Far faster, if every partner trusts the chip.", Fact.FROM_PARTNERS),
        _rule(_MAYBE, "Far faster, if people can check the code that runs.", Fact.FROM_US),
        _rule(_YES, "It keeps the provider out at little cost in speed.", Fact.FROM_PROVIDER),
    ),
}
