"""What the officer sends: a letter to the vendor, and a note that asks for something to paste."""

from collections.abc import Iterator, Mapping

from epsilon_desk.checks.claims import understood
from epsilon_desk.checks.claims.handover import SOURCES
from epsilon_desk.checks.claims.inputs import ClaimInputs
from epsilon_desk.checks.claims.model import ClaimResult
from epsilon_desk.checks.claims.questions import questions
from epsilon_desk.checks.claims.recommendation import ACCEPT, REJECT, SEND_BACK, recommendation
from epsilon_desk.foundation.direction import contained
from epsilon_desk.foundation.settings import examples

_OPENINGS = {
    ACCEPT: "We can accept your claim on the settings below. "
    "Please tell us before any change is made. The questions are only for our file.",
    SEND_BACK: "We cannot decide on your claim until the questions below are answered.",
    REJECT: "We cannot accept your claim as it stands.",
}
_TO_THEM = {
    "They say it protects": "It protects",
    "Their noise multiplier": "Noise multiplier",
    "Their kind of noise": "Kind of noise",
}
_CLOSING = "Please answer in writing, so that we can keep it with our assessment. Thank you."

_FOR_A_MODEL = ("records", "records per person", "tuning runs")
# What to paste for each tool, and the lines to fill in beside it.
_TO_PASTE: Mapping[str, tuple[str, tuple[str, ...]]] = {
    "opacus": (
        "the make_private or make_private_with_epsilon call, and what "
        "print(privacy_engine.accountant.state_dict()) shows after training. "
        "Do not send a checkpoint",
        ("epsilon", "delta", *_FOR_A_MODEL),
    ),
    "tensorflow": (
        "all that compute_dp_sgd_privacy_statement returns, with max_examples_per_user set",
        ("sampling (Poisson or shuffled)", "tuning runs"),
    ),
    "bigquery": ("the view's privacy_policy option, or else the query with its OPTIONS", ()),
    "snowflake": (
        "the CREATE PRIVACY POLICY statement that is in force, and the statement that adds it "
        "to the table, with any ENTITY KEY",
        ("delta",),
    ),
    "clean rooms": (
        "the JSON that aws cleanrooms get-privacy-budget-template prints",
        ("delta", "unit (person or record)"),
    ),
    "training": (
        "",
        (
            "epsilon",
            "delta",
            "noise multiplier",
            "batch size",
            "epochs",
            "sampling (Poisson or shuffled)",
            *_FOR_A_MODEL,
        ),
    ),
    "release": (
        "",
        (
            "epsilon",
            "delta",
            "releases",
            "epsilon per release",
            "noise (Laplace or Gaussian)",
            "records per person",
        ),
    ),
}
TOOLS = {
    "training": "A trained model, any tool",
    "release": "Published figures, any tool",
    **{name: title for name, title in SOURCES.items() if name in _TO_PASTE},
}


def letter(result: ClaimResult) -> str:
    claim, advice = result.inputs, recommendation(result)
    numbered = (f"{rank}. {each}" for rank, each in enumerate(questions(result), 1))
    about = "Our answer on" if advice in (ACCEPT, REJECT) else "Questions about"
    subject = f"{about} your differential privacy claim"
    heading = (f"To: {claim.vendor}\n" if claim.vendor else "") + subject
    opening = [_OPENINGS[advice]] if advice else []
    parts = [*_draft_notice(result), heading, *opening, *_as_understood(claim), *numbered, _CLOSING]
    return contained("\n\n".join(parts))


def note_for_an_engineer(tool: str) -> str:
    """Its lines, once filled in, are ones that we read."""
    to_paste, lines = _TO_PASTE[tool]
    parts = ["I need to check our differential privacy settings. Please send no personal data."]
    if to_paste:
        parts.append(f"Paste into your reply, as text, {to_paste}.")
    if lines:
        parts.append("Fill in these lines, and leave empty any that you do not know:")
        parts.append("\n".join(f"{each}:" for each in lines))
    return "\n\n".join(parts)


def _as_understood(claim: ClaimInputs) -> Iterator[str]:
    """So that they can spot a slip in what was read or typed."""
    if lines := [each for each in understood.stated(claim) if each.name not in ("vendor", "flaws")]:
        yield "We have recorded your claim as follows. Please correct anything that is wrong.\n" + (
            "\n".join(f"- {_TO_THEM.get(each.label, each.label)}: {each.value}" for each in lines)
        )


def _draft_notice(result: ClaimResult) -> Iterator[str]:
    claim = result.inputs
    if claim.made_up_rows:
        yield "Draft, not to be sent: this vendor and its settings are made up."
    elif named := "; ".join(map(str, examples(claim, claim.used_fields))):
        yield f"Draft, not to be sent until you confirm the example's values. {named}."
