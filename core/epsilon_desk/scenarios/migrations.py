"""What each version of a link or scenario file has added."""

from epsilon_desk.foundation.migrations import Migrations, Values


def _add_the_training_run(values: Values) -> Values:
    """It is not scheduled, so every earlier answer stays as it was."""
    training = {
        "records": 60_000,
        "batch_size": 256,
        "epochs": 60.0,
        "noise_multiplier": 1.1,
        "later_phases": [],
        "batch_cap": None,
        "clipping_norm": 1.0,
    }
    values = {"training": training, **values}
    if isinstance(timeline := values.get("timeline"), dict):
        values["timeline"] = {"training_repeats": "never", "training_first_after": 0, **timeline}
    return values


def _add_the_judging_views(values: Values) -> Values:
    """The claim is blank, so that no vendor is made up for someone's report."""
    risk = {
        "subject": "scenario",
        "typed_epsilon": 1.0,
        "typed_delta": 0.0,
        "typed_noise": "unknown",
        "attack": "membership",
        "accepted_membership": 70.0,
        "accepted_reconstruction": 20.0,
        "guessable": 10.0,
        "false_alarms": 1.0,
        "belief": 50.0,
        "people": None,
        "family_size": 4,
        "covers": "everything",
        "events_per_day": None,
        "days_per_year": 365,
    }
    claim = {
        "vendor": "",
        **dict.fromkeys(("unit", "kind", "sampling", "noise"), "not stated"),
        **dict.fromkeys(("claimed_epsilon", "claimed_delta", "claimed_rho", "noise_multiplier")),
        **dict.fromkeys(("records", "batch_size", "epochs", "tuning_runs")),
        **dict.fromkeys(("epsilon_each", "releases", "records_per_person")),
    }
    techniques = {
        "goal": "statistics",
        "hidden_from": [],
        "published": True,
        "exact": False,
        "parties": 1,
        "people": 20_000,
        "acceptable_error": 1.0,
        "public_examples": False,
        "trusts_hardware": True,
    }
    return {"risk": risk, "claim": claim, "techniques": techniques, **values}


def _add_measured_points(values: Values) -> Values:
    measured = {
        "points": [],
        "accuracy_without_privacy": 0.0,
        "commonest_accuracy": 0.0,
        "delta": 1e-5,
        "is_made_up": False,
    }
    if isinstance(frontier := values.get("frontier"), dict):
        return {**values, "frontier": {"measured": measured, **frontier}}
    return values


def _add_documents_and_the_lesson(values: Values) -> Values:
    planning = ["scaling wall", "accuracy frontier", "defense waterfall", "budget timeline"]
    questions = (
        *("purpose", "cap", "other_uses", "unprotected", "software", "bounds", "bias", "trust"),
        *("side_channels", "raw_data", "residual_risk"),
    )
    return {
        "documents": {"covers": [*planning, "training run", "claim check", "techniques"]},
        "answers": dict.fromkeys(questions, ""),
        "guesses": {"on": False, **dict.fromkeys(("error", "accuracy", "throughput", "lifespan"))},
        **values,
    }


MIGRATIONS = Migrations(
    _add_the_training_run,
    _add_the_judging_views,
    _add_measured_points,
    _add_documents_and_the_lesson,
)
