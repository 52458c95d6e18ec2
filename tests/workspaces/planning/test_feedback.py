import pytest

from builder.workspaces.difference import plan_difference
from tests.workspaces.planning.planner import field, links, names, table, types

BRIEF = (
    "Clients: name, email, notes\nVans: registration\n"
    "Jobs: title, client, status (booked, done), hours, rate, total = hours * rate\n"
    "When a job is done, set hours to 1"
)


@pytest.fixture
def detailed(planner):
    return planner.design(BRIEF)


@pytest.mark.parametrize(
    ("feedback", "change"),
    [
        ("Rename Vans to Trucks", "Renamed the table Vans to Trucks"),
        ("Call it Spotless", "Renamed the workspace to Spotless"),
        ("Could you add a postcode to clients?", "Added the field Postcode to Clients"),
        ("Remove the notes field from clients", "Removed the field Notes from Clients"),
        ("Add Cancelled to the job status", "Added the option Cancelled to Status in Jobs"),
        ("Make the email required", "Made Email in Clients required"),
        ("Link vans to clients", "Added the link Client from Vans to Clients"),
        ("Drop the rule", "Removed the rule “When a job is done, set hours to 1”"),
    ],
)
def test_feedback_changes_what_it_names_and_nothing_else(planner, detailed, feedback, change):
    revised = planner.revise(detailed, feedback)

    assert [str(found) for found in plan_difference(detailed.plan, revised.plan)] == [change]


def test_a_formula_follows_a_renamed_field(planner, detailed):
    revised = planner.revise(detailed, "rename rate to price")

    assert field(revised, "Jobs", "Total").formula == "{hours} * {price}"


def test_one_message_can_remove_one_table_and_add_another(planner, detailed):
    table(detailed, "Clients").description = "Edited by hand"

    revised = planner.revise(detailed, "Drop vans and add Invoices with amount and job")

    assert names(revised) == ["Clients", "Jobs", "Invoices"]
    assert types(revised, "Invoices")["Amount"] == "currency"
    assert ("Invoices", "Jobs") in links(revised)
    changes = plan_difference(detailed.plan, revised.plan)
    assert all("Vans" in change.text or "Invoices" in change.text for change in changes)


def test_a_field_wished_for_at_the_outline_is_remembered(planner):
    outline = planner.outline(BRIEF)

    revised = planner.revise(outline, "Clients also need a birthday")
    proposal = planner.details(revised)

    assert revised.plan == outline.plan
    assert "“Birthday”" in revised.notices[0]
    assert types(proposal, "Clients")["Birthday"] == "date"
    assert proposal.notices == []


def test_the_model_can_only_pick_out_the_authors_own_words(planner, detailed):
    planner.script(Edit={"change": "remove", "name": "vans", "other": ""})

    assert planner.revise(detailed, "Hmm, not sure") == detailed
    assert "Vans" not in names(planner.revise(detailed, "Vans seem overkill"))
