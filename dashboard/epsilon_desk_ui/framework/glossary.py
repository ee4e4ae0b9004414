"""Every term of art, explained once. A page explains each where it first appears."""

import re

from epsilon_desk.foundation.findings import Findings

TERMS = {
    "ε": "Epsilon, the privacy loss: how much one person's data can sway a result. "
    "Smaller is more private.",
    "δ": "Delta, a tiny slack in the promise: the chance of any outcome may pass the limit "
    "that ε sets by at most this much.",
    "differential privacy": "A promise that a result would be almost the same with or without "
    "any one person's data. It is kept by adding noise.",
    "noise": "A random amount added to a result to hide any one person's part in it.",
    "sensitivity": "The most that one protected person, household or record can change a total.",
    "Laplace": "The simplest kind of noise. It needs no δ.",
    "Gaussian": "Bell-curve noise. It needs a δ.",
    "95% interval": "A range that holds the figure as it was before the noise, 19 times in 20.",
    "noise-to-signal": "How large the noise is beside the most that one person can contribute.",
    "knee": "The range of ε beyond which giving up more privacy tends to buy little accuracy.",
    "pretrained": "First trained on public data, then adjusted on the private data.",
    "Wide-ResNet": "A common kind of model for recognising what a picture shows.",
    "AUC": "How well a model ranks cases: 50% is guessing and 100% is perfect.",
    "held-out": "Kept out of training, so that a model is tested on rows it has never seen.",
    "commonest answer": "The answer that most rows have. Always giving it takes no model and no "
    "personal data, so a model has to do better.",
    "logistic regression": "The simplest common model: it gives each column a weight, and adds up.",
    "DP-SGD": "The usual way to train a model with differential privacy.",
    "epoch": "One pass over the training records: enough steps to use each once, on average.",
    "step": "One small adjustment of a model, worked out from one batch of records.",
    "batch": "The records that are drawn for one step of training.",
    "noise multiplier": "The size of the noise in each step of training, as a multiple of the "
    "most that one record can contribute.",
    "clipping norm": "The most that one record may pull on a model in one step.",
    "Poisson sampling": "Drawing a batch by a separate lottery for each record.",
    "shuffled": "Put in a random order and cut into batches. Most training code does this, and the "
    "figure for Poisson sampling does not then hold.",
    "microbatching": "Limiting the pull of several records together, which lets one count double.",
    "Opacus": "A library for training PyTorch models with differential privacy.",
    "advantage": "How much better than chance an attacker can tell whether a record was used: "
    "the share of used records that they flag, less the share of unused ones.",
    "Rényi accounting": "An older, simpler way to add up privacy loss. It errs high.",
    "ρ": "Rho, another measure of privacy loss, used with Gaussian noise. It is no ε, and is "
    "usually a much smaller number.",
    "membership inference": "An attack that tells whether a given person is in the data. That "
    "alone can be telling, as with a list of patients.",
    "model inversion": "An attack that works back from a model or a figure to what a person's "
    "record says. Rebuilding the whole record is called reconstruction.",
    "false alarm": "Flagging someone as being in the data who is not.",
    "strength band": "A customary name for a range of ε. It is not a legal test.",
    "blanked": "Swapped for an empty record, so that the number of records stays the same.",
    "upper bound": "A figure that the truth cannot exceed, but may be far below.",
    "tight": "So close to the true worst case that a better analysis would hardly lower it.",
    "tuning": "Trial runs on the same records, to choose the settings of the final one.",
    "central differential privacy": "Whoever holds the records adds noise to the results.",
    "local differential privacy": "Each person's device adds noise before it sends anything.",
    "PATE": "A way to train with differential privacy in which many models vote, with noise, to "
    "teach the one that is released.",
    "secure multi-party computation": "Several parties work out a joint result without seeing "
    "one another's data.",
    "homomorphic encryption": "Encryption that lets someone compute on data they cannot read.",
    "trusted hardware": "A sealed part of a chip, which the computer's operator cannot read.",
    "MIG": "Multi-Instance GPU: one graphics card split into walled-off parts.",
    "token": "A word or part of one: the unit in which a language model's work is counted.",
    "throughput": "How much work a service gets through each second.",
    "latency": "The wait for an answer, here in milliseconds (ms).",
    "stack": "A set of defenses used together.",
    "budget": "The most privacy loss that you allow in total for the same people.",
    "seal": "A short code that sums up the whole record. Keep it elsewhere, and any later change "
    "to that record will show.",
    "Rényi filter": "A rule for admitting spends that gives credit for their noise partly "
    "cancelling out. It stays valid when each spend is chosen after seeing the last.",
    "lifetime total": "The privacy loss of every budget for the same people, added up. A new "
    "period restores nobody's privacy.",
    "queries": "Questions answered from the data. Each one spends some of the budget.",
    "composition": "The rule for adding up the privacy loss of many queries.",
}
_BY_LOWER_CASE = {term.lower(): term for term in TERMS}
PATTERN = re.compile(
    rf"(?<![\w-])({'|'.join(sorted(TERMS, key=len, reverse=True))})s?(?![\w-])", re.IGNORECASE
)


def term_of(match: re.Match[str]) -> str | None:
    return _BY_LOWER_CASE.get(match[1].lower())


def terms_in(text: str) -> list[str]:
    """The terms that `text` uses, in order of first appearance."""
    return list(dict.fromkeys(filter(None, map(term_of, PATTERN.finditer(text)))))


def prose_of(findings: Findings) -> tuple[str, ...]:
    """The texts in which a reader of these findings may meet a term."""
    labels = [tile.label for tile in findings.highlights] + [fix.label for fix in findings.fixes]
    return (findings.verdict.sentence, *labels, *findings.steps, *findings.assumptions)
