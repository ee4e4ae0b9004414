import json
import math
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from epsilon_desk.accounting import from_json
from epsilon_desk.checks.claims.budgets import most_windows
from epsilon_desk.checks.claims.check import CLAIM
from epsilon_desk.checks.claims.explanation import explain
from epsilon_desk.checks.claims.history import ClaimedPhase, TrainingHistory
from epsilon_desk.checks.claims.inputs import ClaimInputs
from epsilon_desk.checks.claims.letter import letter
from epsilon_desk.checks.claims.limits import ClaimLimits
from epsilon_desk.checks.claims.model import assess
from epsilon_desk.checks.claims.questions import questions
from epsilon_desk.checks.claims.readers.pasted import read_claim
from epsilon_desk.checks.claims.recommendation import (
    ACCEPT,
    REJECT,
    SEND_BACK,
    accepted,
    reasons,
    recommendation,
)
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.scenarios import links
from epsilon_desk.scenarios.next_steps import next_steps
from epsilon_desk.scenarios.own_work import confirmed, entered, not_hers
from epsilon_desk.scenarios.pasted_claims import with_new_claim, with_their_reply
from epsilon_desk.scenarios.scenario import Scenario
from tests.claims.mangling import FOLDER, SAMPLES
from tests.strategies import inputs_of

EXPECTED = json.loads((FOLDER / "expected.json").read_text())["expected"]
RUN, VIEW, ROOMS = SAMPLES["lines"], SAMPLES["bigquery-view"], SAMPLES["clean-rooms"]
WHOLE_ROOMS = f"{ROOMS}delta: 1e-8\nunit: person"
NEVER = (
    "CREATE PRIVACY POLICY p AS () RETURNS PRIVACY_BUDGET -> PRIVACY_BUDGET(BUDGET_LIMIT => 2,\n"
    "BUDGET_WINDOW => 'Never'); ALTER TABLE t ADD PRIVACY POLICY p ENTITY KEY (user_id);\n"
    "delta: 1e-6\n"
)
ONE_EACH = "\nrecords per person: 1"


def judged(text, unit="person", **limits):
    return assess(read_claim(text), ClaimLimits(**limits), Guarantee(unit=unit))


def reported(result):
    return {each.item: each for each in explain(result).figures}


@pytest.mark.parametrize("name", EXPECTED)
def test_our_epsilon_is_dp_accountings_for_what_the_real_tools_print(name):
    ours = reported(judged(SAMPLES[name], delta=EXPECTED[name]["delta"]))["epsilon (stated)"].value
    # Its own rounding errs high, by up to a thousandth.
    assert 0.999 <= ours / EXPECTED[name]["epsilon"] <= 1.005


def test_microbatching_halves_the_noise():
    with_it = judged(SAMPLES["tensorflow-worked"]).readings
    found = [with_it[each].epsilon.value for each in ("stated", "shuffled")]
    assert found == pytest.approx([1.199, 12.595], abs=0.001)
    without = SAMPLES["tensorflow-worked"].replace("with micro", "without micro")
    assert judged(without.replace("multiplier 2.0", "multiplier 1.0")).readings == with_it


def test_opacus_draws_at_one_over_the_number_of_batches():
    code, history = (judged(SAMPLES[each]) for each in ("opacus-code", "opacus-one-phase"))
    assert code.inputs.schedule.history == history.inputs.schedule.history
    dropping = judged(SAMPLES["opacus-code"].replace("shuffle=True", "drop_last=True"))
    assert dropping.inputs.schedule.history.phases == ((1.1, 1 / 31, 186),)


def test_a_mechanism_costs_what_the_accountant_says():
    epsilon = from_json(SAMPLES["mechanism"]).epsilon_at(1e-6)
    assert judged(SAMPLES["mechanism"], delta=1e-6).readings["stated"].epsilon.value == epsilon


@given(st.lists(st.tuples(st.sampled_from([1, 2, 3]), st.integers(1, 25)), min_size=1, max_size=8))
def test_a_shuffled_epoch_counts_at_its_least_noise(phases):
    history = TrainingHistory(tuple(ClaimedPhase(noise, 1 / 7, steps) for noise, steps in phases))
    by_step = [noise for noise, steps in phases for _ in range(steps)]
    least = [min(by_step[start : start + 7]) for start in range(0, len(by_step), 7)]
    assert sorted(history.epochs_by_noise().elements()) == sorted(least)
    joined = [noise for noise, _, steps in history.in_at_most(3).phases for _ in range(steps)]
    assert all(ours <= theirs for ours, theirs in zip(joined, by_step, strict=True))


@pytest.mark.parametrize("days", [1, 2, 8, 9, 29, 30, 31, 61, 365, 366, 367, 730, 3650])
def test_windows_are_the_most_that_any_start_touches(days):
    windows = {
        "daily": date.toordinal,
        "weekly": lambda day: day.toordinal() // 7,
        "monthly": lambda day: 12 * day.year + day.month,
        "yearly": lambda day: day.year,
    }
    starts = [date(2096, 1, 1) + timedelta(each) for each in range(8 * 366)]
    for name, window in windows.items():
        touched = max(1 + window(each + timedelta(days - 1)) - window(each) for each in starts)
        assert most_windows(name, days) == touched


@pytest.mark.parametrize(
    ("text", "horizon", "epsilon"),
    [
        (SAMPLES["snowflake-defaults"], 365, 53 * 233),
        (ROOMS, 365, 13 * 3),
        (ROOMS, 28, 2 * 3),
        (SAMPLES["snowflake"], 365, 13 * 0.25 + 1),
        (VIEW, 3650, 2.5),
        (SAMPLES["bigquery-query"] + "queries: 12", 365, 6),
        (SAMPLES["bigquery-query"].replace("0.5", "1e20"), 365, None),
    ],
    ids=range(7),
)
def test_a_budget_adds_up_over_her_horizon(text, horizon, epsilon):
    assert reported(judged(text, horizon=horizon))["epsilon (stated)"].value == epsilon


@pytest.mark.parametrize(
    ("text", "asked", "advice", "labels"),
    [
        (RUN, {"epsilon": 2.4}, ACCEPT, ["within your limit"]),
        (RUN, {}, ACCEPT, ["within the conventional limit"]),
        (RUN, {"epsilon": 2.38}, REJECT, ["above your limit"]),
        (RUN, {"epsilon": 2.39}, SEND_BACK, ["they promise too little"]),
        (RUN, {"epsilon": 2.4, "delta": 1e-8}, REJECT, ["above your limit"]),
        (
            RUN,
            {"epsilon": 4, "unit": "household"},
            SEND_BACK,
            ["not shown to be within your limit"],
        ),
        (RUN.replace("2.40", "1.5"), {"epsilon": 3}, SEND_BACK, ["not reproduced"]),
        (
            RUN.replace("2.40", "1.5"),
            {"epsilon": 2},
            REJECT,
            ["above your limit", "not reproduced"],
        ),
        (RUN.replace("runs: 0", "runs: 9"), {"epsilon": 3}, SEND_BACK, ["tuning is not counted"]),
        (
            RUN.replace("Poisson", "shuffled"),
            {"epsilon": 3},
            SEND_BACK,
            ["not shown to be within your limit"],
        ),
        (
            RUN.replace("Poisson", "with replacement"),
            {"epsilon": 3},
            SEND_BACK,
            ["cannot be checked"],
        ),
        (SAMPLES["opacus-code"], {"epsilon": 3}, ACCEPT, ["within your limit"]),
        (
            SAMPLES["opacus-one-phase"],
            {"epsilon": 3},
            SEND_BACK,
            ["how batches were drawn is not shown", "it promises a person nothing"],
        ),
        (
            SAMPLES["opacus-one-phase"] + ONE_EACH,
            {"epsilon": 3},
            SEND_BACK,
            ["not shown to be within your limit"],
        ),
        (SAMPLES["opacus-one-phase"], {"epsilon": 2}, REJECT, ["above your limit"]),
        (SAMPLES["opacus-with-epsilon"], {"epsilon": 3}, SEND_BACK, ["cannot be checked"]),
        (SAMPLES["opacus-with-epsilon"], {"epsilon": 2}, REJECT, ["above your limit"]),
        (SAMPLES["tensorflow-one-each"], {"epsilon": 3}, ACCEPT, ["within your limit"]),
        (
            SAMPLES["tensorflow-one-each"],
            {"epsilon": 1},
            SEND_BACK,
            ["not shown to be within your limit"],
        ),
        (SAMPLES["mechanism"], {"epsilon": 5, "unit": "record"}, ACCEPT, ["within your limit"]),
        (SAMPLES["mechanism"], {"epsilon": 5}, SEND_BACK, ["it promises a person nothing"]),
        (VIEW, {"epsilon": 2.5}, ACCEPT, ["within your limit"]),
        (VIEW, {"epsilon": 2.5, "delta": 1e-7}, REJECT, ["δ is too large"]),
        (VIEW.replace("1e-6", "0.01"), {"epsilon": 3}, SEND_BACK, ["δ is too large"]),
        (SAMPLES["bigquery-rest"], {"epsilon": 3}, SEND_BACK, ["it promises a person nothing"]),
        (
            SAMPLES["bigquery-query"],
            {"epsilon": 3},
            SEND_BACK,
            ["nothing limits the number of queries"],
        ),
        (
            SAMPLES["bigquery-query"].replace("0.5", "1e20"),
            {},
            REJECT,
            ["the noise is switched off"],
        ),
        ("Smallest group size: 50", {}, REJECT, ["this is not differential privacy"]),
        (
            SAMPLES["snowflake"],
            {"epsilon": 5},
            SEND_BACK,
            ["some roles see exact rows", "no δ is stated"],
        ),
        (
            SAMPLES["snowflake-defaults"],
            {},
            REJECT,
            ["the protection is weak", "no δ is stated", "it promises a person nothing"],
        ),
        (WHOLE_ROOMS, {"epsilon": 6}, REJECT, ["above your limit"]),
        (WHOLE_ROOMS, {"epsilon": 6, "horizon": 28}, ACCEPT, ["within your limit"]),
        (WHOLE_ROOMS.replace("1e-8", "0.1"), {"epsilon": 50}, REJECT, ["δ promises nothing"]),
    ],
    ids=range(33),
)
def test_recommendations_and_their_reasons_in_order(text, asked, advice, labels):
    result = judged(text, **asked)
    assert reported(result)["recommendation"].value == advice
    assert [each.label for each in reasons(result)][: len(labels)] == labels


@pytest.mark.parametrize(
    "text",
    [
        RUN.replace("person: 1", "person: 1 (typical; up to 40)"),
        RUN.replace("person: 1", "person (median): 1"),
        RUN.replace("Poisson", "Poisson (assumed; the loader shuffles)"),
        RUN.replace("Epochs: 60", "Epochs: 60 (x 20 rounds)"),
        RUN.replace("Epochs: 60", "epochs = 60  # per round"),
        RUN.replace("2.40", "about a half"),
        RUN + "microbatching: enabled",
        RUN + "num_microbatches: 16",
        RUN + "gradient_accumulation_steps: 32",
        SAMPLES["opacus-code"] + "scheduler = ExponentialNoise(optimizer, gamma=0.9)",
        f"mechanism: gaussian\nsigma: 20\nsensitivity: 100\nreleases: 12{ONE_EACH}",
        f"epsilon per query: 0.1\nqueries: 10 (daily){ONE_EACH}",
        f"epsilon per query: 0.1\ndelta per query: 1e-5\nqueries: 10{ONE_EACH}",
        f"mechanism: discrete Gaussian\nepsilon per query: 0.1\nqueries: 10{ONE_EACH}",
        f"n: 100\nbatch size: 90\nsample rate: 0.5\nsteps: 20\nsigma: 4{ONE_EACH}\npoisson: 1",
        f"{NEVER}ALTER TABLE t DROP PRIVACY POLICY p;",
        f"{NEVER}CALL SNOWFLAKE.DATA_PRIVACY.RESET_PRIVACY_BUDGET('p');",
        f"{NEVER}For partners — ALTER PRIVACY POLICY q SET BODY -> PRIVACY_BUDGET();",
    ],
    ids=range(18),
)
def test_what_might_cost_more_than_it_seems_is_not_accepted(text):
    assert recommendation(judged(NEVER, epsilon=3)) is ACCEPT
    assert recommendation(judged(text, epsilon=3)) is not ACCEPT


def test_a_history_answers_for_a_noise_schedule():
    code = read_claim("make_private(noise_multiplier=3.0)\nExponentialNoise(optimizer)")
    assert code.flaws == ("needs history",)
    assert read_claim(SAMPLES["opacus-each-epoch"], code).flaws == ()


@pytest.mark.parametrize(
    "more",
    ["", "delta: 1e-5\nsigma: 0.5\nepochs: 50\nsampling: shuffled", "delta: 1e-5\nrenews: daily"],
)
def test_their_bare_word_does_not_go_to_risk(more):
    mine = with_new_claim(Scenario(), f"epsilon: 1\nunit: person\n{more}")
    assert not carried(mine.edited({"claim.handover.is_confirmed": True}))


@settings(max_examples=300)
@given(inputs_of(ClaimInputs), inputs_of(ClaimLimits), st.sampled_from(["person", "record"]))
def test_nothing_is_accepted_that_is_not_shown_to_be_within_her_limits(claim, limits, unit):
    result = assess(claim, limits, Guarantee(unit=unit))
    advice, verdict = recommendation(result), explain(result).verdict
    assert (advice is not None) == result.is_real
    if advice:
        assert (advice is ACCEPT) == (verdict.status == "pass") == bool(accepted(result))
        assert questions(result)
    if advice is ACCEPT:
        epsilon, delta = accepted(result)
        assert float(claim.claimed_epsilon or 0) <= epsilon <= (limits.epsilon or 10)
        assert delta <= (limits.delta or 1e-3)
        assert not claim.flaws
        assert not math.isinf(result.readings["stated"].epsilon.value) or limits.delta


def test_a_default_a_guess_and_a_convention_are_reported_as_what_they_are():
    rows = reported(judged(SAMPLES["snowflake-defaults"]))
    bases = [rows[each].basis for each in ("claimed epsilon", "limit on epsilon", "horizon")]
    assert bases == ["published", "assumed", "assumed"]
    assert reported(judged(VIEW))["unit"].basis == "assumed"


def test_the_letter_asks_only_what_is_open():
    snowflake = letter(judged(SAMPLES["snowflake"], epsilon=5))
    assert "1. Who holds the roles that have no privacy policy" in snowflake
    opacus = letter(judged(SAMPLES["opacus-code"], epsilon=3))
    assert "We can accept your claim" in opacus
    for asked in ("batch", "library", "tuning", "afresh, and"):
        assert asked not in snowflake
    for asked in ("Which library", "really draw", "one person have", "Please state"):
        assert asked not in opacus
    assert len(questions(judged("Smallest group size: 50"))) == 1


def carried(scenario):
    return {each.route: each.carried for each in next_steps(CLAIM, scenario) if each.carried}


def test_an_accepted_claim_goes_on_once_she_has_confirmed_what_was_read():
    mine = with_new_claim(Scenario(claim_limits=ClaimLimits(epsilon=6, horizon=28)), WHOLE_ROOMS)
    assert not carried(mine)
    assert not_hers(confirmed(mine, [CLAIM]), [CLAIM]).is_draft
    mine = confirmed(mine.edited({"claim.handover.is_confirmed": True}), [CLAIM])
    assert not not_hers(mine, [CLAIM]).is_draft
    assert carried(mine)["ledger"] == {
        "request.kind": "single",
        "request.epsilon": 6,
        "request.delta": 2e-8,
    }
    assert carried(mine)["risk"]["risk.typed_epsilon"] == 6
    assert "ledger" not in carried(mine.edited({"claim_limits.horizon": 31}))
    assert not carried(with_their_reply(mine, "records: 500"))


def test_a_paste_keeps_her_limits_and_nothing_of_the_claim_before():
    hers = Scenario().edited({"guarantee.epsilon": 0.5})
    first = with_new_claim(entered(hers, "claim.vendor", "Acme", CLAIM), SAMPLES["opacus-code"])
    assert (first.claim.vendor, first.claim_limits.epsilon, first.claim_limits.delta) == (
        "Acme",
        0.5,
        None,
    )
    second = with_new_claim(first.edited({"claim_limits.epsilon": 2}), VIEW)
    assert (second.claim, second.claim_limits.epsilon) == (read_claim(VIEW), 2)


def test_a_correction_is_marked_as_hers_and_a_link_holds_no_more_than_the_excerpts():
    mine = with_new_claim(Scenario(), f"Jo Example is ill.\n{SAMPLES['snowflake-defaults']}")
    mine = entered(mine, "claim.claimed_epsilon", "2", CLAIM)
    assert mine.claim.handover.excerpt("claimed_epsilon").how == "changed"
    assert links.from_token(links.to_token(mine)) == mine
    assert "Jo Example" not in mine.model_dump_json()
