from hypothesis import given, settings
from hypothesis import strategies as st

from builder.agents.building.merging import merge
from builder.agents.difference import differences
from builder.agents.validation import config_problems
from tests.agents.drafts.examples import starter
from tests.conversations.helpers import work

RETURNS = "Returns are accepted within {} days of delivery."


def edit_returns(config):
    config["rules"][1] = RETURNS.format(14)


def redesign_returns(overview):
    overview.rules[1] = RETURNS.format(60)


def test_building_again_keeps_what_was_changed_in_the_editor(opened, redesign):
    def edit(config):
        config["prompt"] += "\n\nSign off as Pip."
        config["tools"][3]["description"] = "Mine."
        config["procedures"][0]["steps"].append({"text": "Offer the tracking link."})
        config["facts"].pop(0)

    def change(overview):
        overview.description = "For tea drinkers."
        overview.tools[3].parameters[1].maximum = 75
        overview.facts.append("We ship on Saturdays.")

    assert opened.save(edit).status_code == 200
    assert redesign(opened, change)["out_of_date"]
    receipt, config = opened.build(), opened.draft["config"]
    assert (receipt["ready"], receipt["conflicts"]) == (True, [])
    assert "For tea drinkers." in config["prompt"]
    assert config["prompt"].endswith("Sign off as Pip.")
    refund = config["tools"][3]
    assert (refund["description"], refund["parameters"][1]["maximum"]) == ("Mine.", "75")
    assert len(config["procedures"][0]["steps"]) == 3
    assert config["facts"] == [*starter().config.facts[1:], "We ship on Saturdays."]


def test_a_conflict_keeps_the_editors_version_and_shows_until_it_is_settled(opened, redesign):
    opened.save(edit_returns)
    redesign(opened, redesign_returns)
    for _ in range(2):
        (conflict,) = opened.build()["conflicts"]
        assert (conflict["yours"], conflict["proposed"]) == (RETURNS.format(14), RETURNS.format(60))
        assert opened.draft["config"]["rules"][1] == RETURNS.format(14)
    assert conflict["sentence"] in opened.reply

    assert opened.build("build_overwrite")["conflicts"] == []
    assert opened.draft["config"]["rules"][1] == RETURNS.format(60)
    assert not opened.design["out_of_date"]


def test_a_review_brings_the_editors_changes_into_the_overview(api, opened, redesign):
    opened.save(edit_returns)
    api.delete(f"{opened.agent}/tests/{opened.tests[0]['id']}")
    design = opened.do("messages", intent="review")
    assert (design["out_of_date"], design["overview"]["rules"][1]) == (False, RETURNS.format(14))
    assert "Removed the test “Tracks a shipped order”." in opened.reply

    redesign(opened, redesign_returns)
    assert opened.build()["conflicts"] == []
    assert opened.draft["config"]["rules"][1] == RETURNS.format(60)


def test_a_connected_tool_stays_connected_through_every_kind_of_build(opened, redesign):
    http = {"kind": "http", "url": "https://shop.example/orders/{order_number}"}
    assert opened.save(lambda config: config["tools"][0].update(connection=http)).status_code == 200
    connected = opened.draft["config"]["tools"][0]

    redesign(opened, lambda overview: setattr(overview.tools[0].sample, "guide", "New"))
    receipt = opened.build("build_overwrite")
    assert (receipt["ready"], receipt["conflicts"]) == (True, [])
    opened.do("messages", intent="review")
    assert opened.build()["ready"]
    assert opened.draft["config"]["tools"][0] == connected

    redesign(opened, lambda overview: setattr(overview.tools[0].parameters[0], "name", "order"))
    assert "does not fit its connection" in opened.build()["conflicts"][0]["sentence"]
    assert opened.draft["config"]["tools"][0] == connected


def test_fix_this_proposes_a_change_and_leaves_the_draft(api, opened, planner):
    planner.change = redesign_returns
    started = api.post(f"{opened.agent}/tests/{opened.tests[0]['id']}/fix", {"failure": "No date."})
    assert started.json() == {"design_id": opened.id}
    work()
    assert (planner.told[0].key, planner.told[1]) == ("tracks_an_order", "No date.")
    assert opened.design["messages"][-2]["text"] == "Fix the test “Tracks a shipped order”."
    assert RETURNS.format(60) in opened.reply
    assert opened.draft["revision"] == 2
    assert opened.post("messages", intent="fix").status_code == 409


def test_an_installed_agent_gains_a_design_that_starts_from_its_draft(api, planner):
    made = api.post("/api/v1/object-template/order-support-chat/install", {"creation_key": "k"})
    agent = f"/api/v1/agents/{made.json()['id']}"
    test_id = api.get(f"{agent}/tests").json()["results"][0]["id"]
    planner.change = redesign_returns
    design_id = api.post(f"{agent}/tests/{test_id}/fix", {"failure": "Wrong."}).json()["design_id"]
    work()
    url = f"/api/v1/designs/{design_id}"
    seen = api.get(url).json()["revision"]
    api.post(f"{url}/messages", {"request_id": "b", "intent": "build", "design_revision": seen})
    work()

    expected = starter().config
    expected.rules[1] = RETURNS.format(60)
    assert api.get(url).json()["build"]["ready"]
    assert api.get(f"{agent}/draft").json()["config"] == expected.model_dump(mode="json")
    assert api.get("/api/v1/agents").json()["count"] == 1


def test_a_colleague_is_told_whose_conversation_it_is(opened, editor, api_as):
    url = f"{opened.agent}/tests/{opened.tests[0]['id']}/fix"
    refused = api_as(editor).post(url, {"failure": "Wrong."})
    assert (refused.status_code, "owner@example.com" in refused.json()["message"]) == (403, True)


def drop_procedure(config, n):
    if config.procedures:
        gone = config.procedures.pop(n % len(config.procedures))
        used = {step.tool for each in config.procedures for step in each.steps}
        unused = {step.tool for step in gone.steps} - used
        config.tools = [tool for tool in config.tools if tool.name not in unused]


def add_procedure(config, n):
    if config.procedures and f"new_{n}" not in [each.key for each in config.procedures]:
        like = config.procedures[n % len(config.procedures)]
        config.procedures.insert(n, like.model_copy(update={"key": f"new_{n}"}))


def drop_identity(config, n):
    config.capabilities.identity = None
    for tool in config.tools:
        tool.requires_verification = False


def add_guarded_tool(config, n):
    if config.capabilities.identity and f"tool_{n}" not in [each.name for each in config.tools]:
        config.tools.append(BASE.tools[0].model_copy(update={"name": f"tool_{n}"}))


def reword(config, n):
    config.rules[n] += f" Since {n}."


BASE = starter().config
MOVES = [
    *(drop_procedure, add_procedure, drop_identity, add_guarded_tool, reword),
    lambda config, n: config.procedures.reverse(),
    lambda config, n: config.facts.insert(n, f"Fact {n}"),
    lambda config, n: setattr(config.capabilities, "tone", f"Tone {n}"),
]


@st.composite
def edited(draw):
    config = BASE.model_copy(deep=True)
    for move in draw(st.lists(st.sampled_from(MOVES), max_size=4)):
        move(config, draw(st.integers(0, 3)))
    return config


@settings(max_examples=60)
@given(edited(), edited())
def test_a_merge_is_always_a_valid_draft_and_one_side_alone_changes_nothing(yours, proposed):
    assert config_problems(merge(BASE, yours, proposed).content) == []
    assert merge(BASE, yours, BASE).content == yours
    assert merge(BASE, BASE, proposed).content == proposed
    assert merge(BASE, yours, yours).conflicts == []
    assert bool(differences(yours, proposed)) == (yours != proposed)
