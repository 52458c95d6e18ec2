import pytest
from django.http import QueryDict
from hypothesis import given, settings
from hypothesis import strategies as st

from builder.agents.editor.forms import work
from builder.agents.editor.tabs import tabs_of
from builder.agents.identity import identity_setting
from builder.agents.models import SavedTool
from builder.agents.shapes.base import AGENT_TYPES
from builder.agents.shapes.config import Config
from tests.agents.editor.examples import make_agent
from tests.agents.editor.pages import config_of, edit, form_in


@pytest.mark.parametrize("agent_type", AGENT_TYPES)
def test_saving_any_form_untouched_changes_nothing(owner, client, agent_type):
    agent = make_agent(owner, agent_type)
    config, test = config_of(agent), agent.tests.get()
    paths = ["instructions", "capabilities", f"tests/{test.pk}"]
    paths += [f"tools/{tool.name}" for tool in config.tools]
    for kind in ("procedures", "specialists", "nodes"):
        paths += [f"{kind}/{each.key}" for each in getattr(config, kind)]

    for path in paths:
        assert edit(client, f"/agents/{agent.pk}/{path}").status_code == 303, path
        assert config_of(agent) == config, path

    assert (agent.revision, agent.tests.get().revision) == (1, 1)
    assert client.get(f"/agents/{agent.pk}", follow=True).text.count('class="tab"') == len(
        tabs_of(agent)
    )


@settings(max_examples=30)
@given(
    st.lists(st.text('ab é<"&\n', min_size=1).map(str.strip).filter(bool), max_size=5), st.randoms()
)
def test_rows_are_read_in_the_order_that_they_were_put_in(rules, random):
    names = [f"new{number}" for number in random.sample(range(50), len(rules))]
    sent = QueryDict(mutable=True)
    sent.setlist("rules", names)
    sent.update({f"rules.{name}": rule for name, rule in zip(names, rules, strict=True)})

    assert work.instructions(Config(type="chat", name="A")).read(sent, "")["rules"] == rules


def test_a_new_procedure_gets_a_key_of_its_own_in_any_script(agent, client, at):
    for name in ("Track", "退货", "退货"):
        typed = {"name": name, "when": "They ask.", "steps": ["0"], "steps.0.text": "Answer."}
        assert edit(client, at("procedures/add-one"), typed).status_code == 303

    keys = [each.key for each in config_of(agent).procedures]
    assert keys == ["track", "refund", "track_2", "procedure", "procedure_2"]
    assert agent.draft.note == "Added the procedure “退货”"


def test_a_new_tool_takes_names_as_people_write_them(agent, client, at):
    typed = {
        "name": "Book a repair",
        "description": "Books the workshop.",
        "parameters": ["new1"],
        "parameters.new1.name": "Number of bikes",
        "parameters.new1.type": "number",
        "parameters.new1.maximum": "3",
        "connection.kind": "placeholder",
    }
    edit(client, at("tools/add-one"), typed)

    tool = config_of(agent).tools[-1]
    assert (tool.name, tool.connection.kind) == ("book_a_repair", "placeholder")
    assert (tool.parameters[0].name, tool.parameters[0].maximum) == ("number_of_bikes", 3)


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ({"parameters.1.maximum": "lots"}, "Write a number"),
        ({"parameters.1.maximum": "NaN"}, "Write a number"),
        ({"parameters.1.minimum": "900"}, "minimum above its maximum"),
        ({"parameters.0.name": "订单"}, "A name starts with a letter"),
        ({"description": ""}, "Fill this in"),
        ({"connection.guide": "x" * 2001}, "Keep this to 2,000 characters"),
        ({f"connection.fallback.example.{row}.name": "amount" for row in (0, 1)}, "only once"),
    ],
)
def test_a_refused_form_says_why_and_keeps_what_was_typed(agent, client, at, typed, says):
    refused = edit(client, at("tools/refund"), typed)

    assert refused.status_code == 400
    assert says in refused.text
    assert {name: form_in(refused)[name][0] for name in typed} == typed
    assert agent.drafts.count() == 1


def test_a_step_that_changes_kind_leaves_its_tool_behind(owner, client):
    agent = make_agent(owner, "background")
    edit(client, f"/agents/{agent.pk}/nodes/look", {"type": "write"})
    client.post(f"/agents/{agent.pk}/nodes/look/up")

    nodes = config_of(agent).nodes
    assert [node.key for node in nodes] == ["read", "look", "sort"]
    assert nodes[1].tool is None


def test_a_tool_that_a_procedure_uses_is_not_deleted(agent, client, at):
    assert (
        "Give a refund"
        in client.post(at("tools/refund/delete"), follow=True).text.split("toasts")[-1]
    )
    assert len(config_of(agent).tools) == 2

    client.post(at("procedures/refund/delete"))
    client.post(at("tools/refund/delete"))
    assert [tool.name for tool in config_of(agent).tools] == ["find_order"]


def test_an_example_is_really_run_and_limits_hold(client, at):
    assert (
        "Order A1001 has shipped." in client.post(at("tools/find_order/run"), {"example": 0}).text
    )
    over = client.post(at("tools/refund/run"), {"input.order_number": "A1", "input.amount": "76"})
    assert "Outside the limit" in over.text


def test_a_tool_moved_to_the_library_serves_another_agent(owner, agent, client, at):
    other = make_agent(owner, "background")
    client.post(at("tools/refund/to-library"))
    saved = SavedTool.objects.get()
    client.post(f"/agents/{other.pk}/tools/from-library", {"tool": saved.pk})
    edit(client, f"/agents/library/{saved.pk}", {"connection.fallback.result.0.value": "All done."})

    assert config_of(agent).tools[1].connection.tool_id == saved.pk
    assert edit(client, at("tools/refund")).status_code == 303
    assert "All done." in client.post(f"/agents/{other.pk}/tools/refund/run", {"example": 0}).text


def test_only_an_owner_sets_the_identity_check(client, editor, client_as):
    own = {"identity": "on", "identity.method": "signed_token"}
    assert edit(client_as(editor), "/agents/identity", own).status_code == 403

    edit(client, "/agents/identity", own)
    assert identity_setting().method == "signed_token"
    client.post("/agents/identity", {"revision": 0})
    assert identity_setting() is None


def test_a_sample_tool_becomes_a_call_to_a_real_system(agent, client, at):
    typed = {
        "connection.kind": "http",
        "connection.url": "shop.example.com/orders",
        "connection.send": ["new1"],
        "connection.send.new1.name": "orderId",
        "connection.send.new1.value": "{order_number}",
    }
    refused = edit(client, at("tools/refund"), typed)
    assert "The address must start with https://" in refused.text
    assert form_in(refused)["connection.fallback.name"] == ["Refunded"]
    edit(client, at("tools/refund"), typed | {"connection.url": "https://shop.example.com/orders"})

    http = config_of(agent).tools[1].connection
    assert (http.send, http.seconds, http.secret) == ({"orderId": "{order_number}"}, 10, None)
    assert "GET shop.example.com" in client.get(at("tools")).text
    assert "Really send it" in client.get(at("tools/refund/run")).text
