"""A grid in a browser, and a workspace to show in it."""

import random
import re
from datetime import date, timedelta

from tests.records.plans import field, formula, link, plan, table

STAGES = ["Enquiry", "Quoted", "Booked", "Paid", "Cancelled"]
CLIENTS = [
    "Amara Okafor",
    "Tom Lindqvist",
    "Priya Nair",
    "Zoë Martin",
    "Harbour School",
    "Luis Vega",
]
EVENTS = ["Wedding", "Birthday", "Team lunch", "Garden party", "Book launch", "Anniversary"]


class Grid:
    def __init__(self, page, url):
        self.page = page
        self.titles = page.locator("tbody th")
        self.editor = page.locator(".cell-editor")
        page.goto(url)

    def cell(self, row, label):
        column = self.page.locator("thead .heading").all_inner_texts().index(label)
        return self.page.locator("tbody tr").nth(row).locator("th, td").nth(column + 1)

    def click(self, row, label):
        """Near its edge, clear of a tick or a link."""
        self.cell(row, label).click(position={"x": 4, "y": 4})

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text, then="Enter"):
        self.page.keyboard.type(text)
        self.page.keyboard.press(then)

    def paste(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.press("Control+v")

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(rf"^\s*{name}\W*\d*( hidden)?\s*$"))


def catering():
    bookings = table(
        "Bookings",
        field("event", required=True),
        field("stage", "select", options=STAGES),
        field("date", "date"),
        field("guests", "number"),
        field("per_guest", "currency"),
        formula("total", "{guests} * {per_guest}"),
        field("deposit_paid", "checkbox"),
    )
    clients = table("Clients", field("name"), field("email", "email"), is_contact=True)
    links = [link("client", "Bookings", "Clients")]
    return plan(bookings, clients, links=links) | {"template_name": "Fig & Fennel"}


def bookings(count):
    dice = random.Random(4)
    for _ in range(count):
        client, stage = dice.randrange(len(CLIENTS)), dice.choice(STAGES[:4] * 3 + STAGES)
        yield {
            "event": f"{dice.choice(EVENTS)}, {CLIENTS[client].split()[-1]}",
            "client": client + 1,
            "stage": stage,
            "date": str(date(2027, 3, 1) + timedelta(dice.randrange(40))),
            "guests": dice.randrange(10, 160, 5),
            "per_guest": dice.choice(["18.50", "24", "32", "45"]),
            "deposit_paid": stage in ("Booked", "Paid"),
        }
