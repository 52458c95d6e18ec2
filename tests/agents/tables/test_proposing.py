"""The designer's proposals of tables, and the author's word on them."""

import pytest

from builder.agents.shapes.capabilities import Capabilities, Trigger
from builder.agents.shapes.overview import Overview, PlannedTool
from builder.agents.shapes.tools import Parameter
from builder.agents.tables import jobs, proposing
from builder.agents.tables.describing import connection_in_words
from tests.agents.drafts.conftest import planner  # noqa: F401
from tests.agents.drafts.examples import AgentTalk
from tests.agents.tables.shop import Shop

JOBS = {
    "take_message": "name phone_number:phone message",
    "book_appointment": "name date:date time:time bike",
    "cancel_appointment": "appointment_number:reference",
    "check_order": "order_number:reference",
}


def designed(*names):
    overview = Overview(title="Desk")
    for name in names or JOBS:
        inputs = [each.partition(":") for each in JOBS[name].split()]
        tool = PlannedTool(
            name=name,
            description="",
            parameters=[Parameter(name=key, type=type or "text") for key, _, type in inputs],
            changes_something=not name.startswith("check"),
        )
        jobs.put_job(overview, tool, name=name.replace("_", " ").capitalize(), when="Asked.")
    return overview


def proposed(owner, brief="An agent for our shop."):
    overview = designed()
    proposing.propose(overview, brief, proposing.tables_of(owner))
    return overview


def on_tables(overview):
    return [tool.name for tool in overview.tools if tool.table]


def test_with_no_workspace_or_two_that_fit_equally_nothing_changes(owner):
    assert proposed(owner) == designed()
    Shop(owner, "one"), Shop(owner, "two")
    assert proposed(owner) == designed()


@pytest.mark.usefixtures("shop")
def test_jobs_go_to_the_tables_that_fit_and_nothing_asked_for_is_dropped(owner):
    overview = proposed(owner)
    message, book, cancel, order = overview.tools

    assert connection_in_words(book.table) == (
        "Adds a record to “Bookings” in “Repair shop”. Saves Starts and Notes. "
        "Sets Title to “{name}”. For someone new to “Customers”, saves Name and Email. "
        "Tells them Record number. It is tied to a verified customer, "
        "by the Email of its Customer."
    )
    assert [each.name for each in message.parameters] == ["name", "phone_number", "message"]
    assert (cancel.requires_verification, cancel.table.fixed[0].value) == (True, "Cancelled")
    assert overview.capabilities.identity is not None
    assert order.source == "sample"


@pytest.mark.usefixtures("shop")
@pytest.mark.parametrize(
    ("said", "left"),
    [
        ("Use sample data.", 0),
        ("Please don't write to our workspace.", 0),
        ("Do not use the Bookings table.", 1),
        ("Don't use sample data.", 3),
        ("Customers can book a table for six.", 3),
        ("Never book a table without a phone number.", 3),
    ],
)
def test_the_author_can_decline(owner, said, left):
    overview = proposed(owner)

    proposing.follow(overview, said, proposing.tables_of(owner))

    assert len(on_tables(overview)) == left
    assert all(tool.sample for tool in overview.tools if not tool.table)


@pytest.mark.usefixtures("shop")
def test_a_look_up_is_public_only_when_asked_for_and_never_tells_the_cost(owner):
    overview, tables = designed("check_order"), proposing.tables_of(owner)

    proposing.follow(overview, "Look up prices in the Services table.", tables)
    proposing.follow(overview, "Save new leads in the Enquiries table.", tables)

    prices, leads = overview.tools[1:]
    assert (prices.table.whose, [c.name for c in prices.table.show]) == (
        "public",
        ["service", "price"],
    )
    assert [each.name for each in leads.parameters] == ["name", "email", "message"]
    assert len(overview.procedures) == 3


def test_a_background_agent_is_started_by_the_records_that_its_brief_names(owner, shop):
    overview = Overview(capabilities=Capabilities(trigger=Trigger()))

    proposing.propose(
        overview, "Whenever an enquiry is added, sort it.", proposing.tables_of(owner)
    )

    assert overview.capabilities.trigger.record.table == shop.table("enquiries").id


@pytest.mark.usefixtures("shop")
def test_what_is_proposed_is_said_built_and_can_be_taken_back(api, planner):  # noqa: F811
    planner.overview = designed()
    talk = AgentTalk(api)

    def kinds():
        assert talk.build()["ready"], talk.design["build"]
        draft = api.get(f"/api/v1/agents/{talk.design['agent_id']}/draft").json()
        return [tool["connection"]["kind"] for tool in draft["config"]["tools"]]

    assert "Adds a record to “Enquiries”" in talk.design["messages"][-1]["text"]
    assert kinds() == ["table", "table", "table", "sample"]
    talk.do("messages", message="Stop using the Bookings table.")
    assert kinds() == ["table", "sample", "sample", "sample"]
