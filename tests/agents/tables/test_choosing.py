"""Choosing a table for a tool, and what becomes of that choice."""

import json

import pytest

from builder.agents.design.overviews import set_overview
from builder.agents.design.state import State
from builder.agents.difference import differences
from builder.agents.exporting.files import export_agent
from builder.agents.exporting.pipecat import project_files
from builder.agents.library import add_saved_tool
from builder.agents.runtime.surroundings import setting_for
from builder.agents.shapes.overview import PlannedTool
from builder.agents.sharing.plans import plan_of
from builder.agents.tables.fitting import as_of_now
from builder.records.changes.actions import change_workspace, current_plan, make_change
from builder.records.changes.preparing import Edit
from builder.records.changes.undoing import undo_change
from builder.records.workspaces import delete_workspace
from studio.accounts.tenancy import acting_for
from studio.errors import Refusal
from tests.agents.editor.pages import config_of, edit, form_in
from tests.agents.planning.designs import SHOP, design
from tests.agents.tables.shop import ANA, Shop, agent_with, call


def change(shop, edit_fields):
    shop.workspace.refresh_from_db()
    plan = current_plan(shop.workspace)
    edit_fields({field.name: field for field in plan.objects[2].fields}, plan.objects[2])
    change_workspace(shop.workspace, plan, actor=shop.actor)


def test_the_api_lists_tables_and_takes_a_tool_on_one(api, api_as, viewer, shop):
    listed = api.get("/api/v1/agent-tables").json()["results"][2]
    place = {name: listed[name] for name in ("workspace", "table")}
    write = [{"field": listed["fields"][0]["id"]}]
    connection = {"kind": "table", "action": "create", "write": write, **place}
    sent = {"tool": {"name": "enquire", "description": "", "connection": connection}}

    assert api_as(viewer).post("/api/v1/agent-tools", sent, format="json").status_code == 403
    saved = api.post("/api/v1/agent-tools", sent, format="json").json()["tool"]
    assert ([each["name"] for each in saved["parameters"]], saved["changes_something"]) == (
        ["name"],
        True,
    )


def test_another_organisations_workspace_does_not_exist(agent_of, outsider):
    with acting_for(outsider.organisation):
        theirs = Shop(outsider).enquiring()

    with pytest.raises(Refusal, match="not there"):
        agent_of(agent_with(theirs))
    assert call(theirs, name="Ana", email=ANA).status == "failed"


@pytest.mark.usefixtures("model")
def test_renaming_breaks_nothing_and_new_options_are_offered_at_once(shop, agent_of):
    agent = agent_of(agent_with(shop.tool("enquiries", "create", write="name topic")))

    def rename(fields, table):
        fields["name"].name = fields["name"].label = "Who"
        fields["topic"].options.append("Sale")

    change(shop, rename)
    [tool] = setting_for(agent.draft.config, lambda: None).config.tools

    assert call(tool, name="Ana", topic="sale").succeeded
    assert shop.rows("enquiries", "name", "topic") == [("Ana", "Sale")]


def rename_option(shop, old, new):
    shop.workspace.refresh_from_db()
    plan = current_plan(shop.workspace)
    topic = next(field for field in plan.objects[2].fields if field.name == "topic")
    topic.options = [new if option == old else option for option in reversed(topic.options)]
    edit = Edit(plan=plan, renamed_options={topic.key: {old: new}})
    return make_change(shop.workspace, edit, actor=shop.actor)


def test_a_fixed_option_is_followed_through_renames_and_cannot_be_deleted(shop, agent_of):
    def hiring(topic):
        return shop.tool("enquiries", "create", write="name", fixed={"topic": topic})

    first = hiring("hire")
    agent_of(agent_with(first))
    rename_option(shop, "Hire", "Rental")
    latest = rename_option(shop, "Rental", "Loan")
    second = hiring("Loan")
    assert call(first, name="Ana").succeeded
    assert shop.rows("enquiries", "topic") == [("Loan",)]

    undo_change(latest, actor=shop.actor)
    assert call(second, name="Ben").succeeded
    assert shop.rows("enquiries", "topic") == [("Rental",)] * 2

    with pytest.raises(Refusal, match="“Rental” is used by the tool “create enquiries”"):
        change(shop, lambda fields, table: fields["topic"].options.remove("Rental"))
    change(shop, lambda fields, table: fields["topic"].options.remove("Repair"))
    with pytest.raises(Refusal, match="“Repair”, which is not one of its options"):
        hiring("Repair")


def test_what_a_tool_takes_over_from_its_table_is_not_reported_as_a_change(shop, agent_of):
    tool = shop.tool("enquiries", "create", write="name", fixed={"topic": "Hire"})
    before = agent_of(agent_with(tool)).draft.config

    def rename(fields, table):
        fields["name"].name = fields["name"].label = "Who"

    change(shop, rename)
    rename_option(shop, "Hire", "Rental")
    after = as_of_now(before)

    assert after != before and differences(before, after) == []
    after.tools[0].description = "Takes a booking."
    [told] = differences(before, after)
    assert "table" not in told.sentence and "Takes a booking." in told.after


def test_catching_up_with_a_table_is_no_new_revision_of_the_overview(shop):
    state = State(overview=design(SHOP))
    tool = shop.tool("enquiries", "create", write="name", fixed={"topic": "Hire"})
    overview = state.overview.model_copy(deep=True)
    overview.tools.append(
        PlannedTool(name="hire", description="Hires.", source="table", table=tool.connection)
    )
    assert set_overview(state, overview, "chat")
    rename_option(shop, "Hire", "Rental")

    assert not set_overview(state, state.overview, "chat")
    assert state.overview.tools[-1].table.fixed[0].value == "Rental"


def test_deleting_what_a_tool_uses_names_the_tool_and_its_agent(shop, agent_of, owner):
    agent_of(agent_with(shop.enquiring()))
    add_saved_tool(shop.enquiring(), actor=owner)
    named = "“create enquiries” of the agent “Desk” and the tool “create enquiries” of the library"

    with pytest.raises(Refusal, match=named):
        change(shop, lambda fields, table: table.fields.remove(fields["message"]))
    with pytest.raises(Refusal, match=named):
        delete_workspace(shop.workspace, actor=owner)
    change(shop, lambda fields, table: table.fields.remove(fields["budget"]))


def test_no_id_or_record_leaves_in_a_file_a_template_or_a_project(shop, agent_of):
    shop.add("services", service="Secret special")
    tool = shop.tool("bookings", "create", write="title service")
    agent = agent_of(agent_with(tool) | {"type": "voice"})
    config = agent.draft.config

    exported, project = export_agent(agent, agent.draft), project_files(config)
    left = json.dumps(
        [exported.model_dump_json(), plan_of(agent, config).model_dump_json(), project]
    )

    assert tool.parameters[1].options == ["Secret special"]
    assert str(shop.workspace.pk) not in left
    assert "Secret special" not in left
    assert exported.config.tools[0].connection.kind == "placeholder"
    assert "stays behind" in exported.notices[0]
    assert exported.notices[0] in project["README.md"]


def test_the_editor_saves_a_tool_as_it_was_and_forgets_another_tables_fields(
    shop, agent_of, client_as, owner
):
    chosen = {"owner": "customer", "contact": "email name", "write": "starts", "show": "#"}
    tool = shop.tool("bookings", "create", fixed={"title": "{name}"}, **chosen)
    agent, client = agent_of(agent_with(tool)), client_as(owner)
    url = f"/agents/{agent.pk}/tools/{tool.name}"
    other = "{workspace}/{table}".format(**shop.place("enquiries"))

    assert edit(client, url).status_code == 303
    redrawn = edit(client, url, {"connection.workspace": other, "redraw": "yes"})

    assert config_of(agent).tools == [tool]
    assert "Budget" in redrawn.text
    assert "connection.write" not in form_in(redrawn)
