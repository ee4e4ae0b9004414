"""The shortest way from the home page to a signed record, one action at a time."""

import random

from playwright.sync_api import expect

from tests.browser.steps import box, follow, press, type_into, verdict

expect.set_options(timeout=20_000)
STAFF = {"Sales": 900, "Support": 1400, "Engineering": 1100, "Finance": 600, "Legal": 40}


def pay_file():
    pay = random.Random(1)
    rows = (
        f"{team[:3]}{each},{team},{pay.lognormvariate(10.9, 0.35):.0f}"
        for team, size in STAFF.items()
        for each in range(size)
    )
    contents = "\n".join(["Employee,Department,Salary", *rows]).encode()
    return {"name": "pay.csv", "mimeType": "text/csv", "buffer": contents}


def stages(ana, open_bens_page):
    """Yields the name of each stage, and the page that shows it."""
    follow(ana, "What can we publish from a spreadsheet?")
    ana.locator("input[type=file]").set_input_files(pay_file())
    type_into(ana, "Highest value", "200,000")
    type_into(ana, "Groups, with commas", ", ".join(STAFF))
    expect(verdict(ana)).to_contain_text("Ready to rehearse")
    yield "describe", ana

    press(ana, "Rehearse")
    expect(ana.get_by_role("button", name="Summary for a manager")).to_be_visible()
    yield "rehearse", ana

    press(ana, "Review and release")
    box(ana, "Total budget ε").fill("3")
    box(ana, "Your name").fill("Ana")
    yield "request", ana

    ana.get_by_role("button", name="Ask for approval first").dblclick()
    expect(verdict(ana)).to_contain_text("Request 1 is waiting")
    expect(verdict(ana)).to_be_in_viewport()
    ben = open_bens_page()
    press(ben, "Decide 1 request")
    expect(verdict(ben).first).to_contain_text("It fits")
    yield "approve", ben

    press(ben, "Approve")
    box(ben, "Your name").fill("Ben")
    press(ben, "Approve request 1")
    expect(verdict(ana)).to_contain_text("Approved, and ready to release")
    press(ana, "Review and release")
    press(ana, "Spend ε = 1 and release")
    expect(verdict(ana)).to_contain_text("It cost ε = 1")
    yield "release", ana
