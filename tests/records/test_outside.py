import pytest

from builder.records import display, history, outside
from builder.records.values import InvalidValues
from builder.records.workspaces import delete_workspace
from studio.accounts.tenancy import acting_for
from studio.errors import Forbidden
from tests.records.plans import Built, created, creates, field, plan, rule, table

LEADS = plan(
    table(
        "Lead",
        field("name", required=True),
        field("email", "email"),
        field("budget", "currency", required=True),
        field("stage", "select", options=["New", "Won"], required=True),
    ),
    table("Task", field("title")),
    rules=[rule("Call back", "Lead", created(), creates("Task"))],
)


@pytest.fixture
def crm(editor, owner):
    return Built(LEADS, editor)


def ids(crm, *slugs):
    return tuple(crm["lead"].field(slug).id for slug in slugs)


def opening(crm):
    return outside.Opening(crm.workspace.pk, crm["lead"].id, ids(crm, "name", "email"), "the form")


def test_a_record_from_outside_starts_on_the_board_fires_rules_and_names_its_origin(crm, owner):
    [name] = ids(crm, "name")

    lead = outside.create(opening(crm), {name: "Ada"}).record
    outside.update(opening(crm), lead.id, {name: "Ada King"})

    assert (lead.values["stage"], lead.values["budget"]) == ("New", None)
    assert (crm.titles("lead"), crm.titles("task")) == (["Ada King"], ["Call back"])
    assert [entry.who for entry in history.history_of(lead, actor=owner)] == ["The form"] * 2
    assert history.origin_of(lead) == "the form"


def test_only_the_chosen_fields_can_be_set_and_they_are_validated(crm):
    name, email, stage = ids(crm, "name", "email", "stage")

    with pytest.raises(Forbidden, match="“Stage” cannot be set by the form"):
        outside.create(opening(crm), {name: "Ada", stage: "Won"})
    with pytest.raises(InvalidValues) as refusal:
        outside.create(opening(crm), {email: "nope"})

    assert set(refusal.value.details) == {"name", "email"}
    assert crm.all("lead") == []


@pytest.mark.parametrize("leaves", [True, False])
def test_it_outlasts_the_member_who_set_it_up(crm, editor, owner, leaves):
    editor.role = "viewer"
    editor.delete() if leaves else editor.save()

    lead = outside.create(opening(crm), {ids(crm, "name")[0]: "Ada"}).record

    assert display.owner_of(lead) == str(owner.user)


def test_what_is_deleted_or_another_organisations_is_gone(crm, owner, outsider):
    chosen = opening(crm)

    with pytest.raises(outside.Gone, match="A field"):
        outside.find_fields(crm["lead"], [0])
    with pytest.raises(outside.Gone, match="The table"):
        outside.find_table(chosen.workspace_id, 0)
    with acting_for(outsider.organisation), pytest.raises(outside.Gone, match="The workspace"):
        outside.create(chosen, {})
    delete_workspace(crm.workspace, actor=owner)
    with pytest.raises(outside.Gone, match="The workspace"):
        outside.create(chosen, {})
