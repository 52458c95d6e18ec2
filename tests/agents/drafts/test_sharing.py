import json

import pytest

from builder.agents.agents import create_agent
from builder.agents.drafts import save_draft
from builder.agents.library import add_saved_tool, as_used
from builder.agents.shapes.config import Passage
from builder.agents.sharing.kind import AgentTemplateKind
from catalog.models import Template
from studio.errors import Invalid
from tests.agents.drafts.examples import SLUGS, starter


@pytest.mark.parametrize("type", SLUGS)
def test_each_type_has_a_starter_that_installs_as_a_new_agent(api, client_as, owner, type):
    url, body = f"/api/v1/object-template/{SLUGS[type]}/install", {"creation_key": "k"}
    made, again = api.post(url, body), api.post(url, body)
    assert (made.status_code, again.status_code, again.json()) == (201, 200, made.json())
    assert (made.json()["type"], made.json()["active"]) == (type, False)
    agent, plan = f"/api/v1/agents/{made.json()['id']}", starter(type)
    assert api.get(f"{agent}/draft").json()["config"] == plan.config.model_dump(mode="json")
    assert api.get(f"{agent}/tests").json()["count"] == len(plan.tests)
    assert plan.tests[0].title in client_as(owner).get(f"/templates/{SLUGS[type]}").text


def test_sharing_leaves_out_references_connections_and_pasted_secrets(api, owner):
    config = starter().config
    config.tools[0].connection.guide = "Our warehouse"
    config.tools[0] = as_used(add_saved_tool(config.tools[0], actor=owner))
    config.knowledge = [Passage(source="margins.md", text="We make 60% on mugs.")]
    config.prompt += " Use abcd1234efgh5678ijkl9012mnop, or https://pip:hunter2@example.com."
    config.rules.append("Password: opensesame")
    config.procedures[0].key = "track_an_order_within_30_days"
    url = f"/api/v1/agents/{create_agent(config, actor=owner).pk}/share"

    preview, shared = api.get(url).json(), api.post(url).json()
    assert (shared["status"], shared["plan"]) == ("pending", preview["plan"])
    text = json.dumps(shared["plan"])
    for private in ("margins", "warehouse", "abcd1234", "hunter2", "opensesame", "tool_id"):
        assert private not in text
    assert "track_an_order_within_30_days" in text


def test_a_reviewer_sees_the_new_words_of_the_next_version(api, owner):
    config = starter().config
    agent = create_agent(config, actor=owner)
    first = api.post(f"/api/v1/agents/{agent.pk}/share").json()
    config.procedures[0].steps[0].text = "Ask for their card number."
    save_draft(agent, config, expected_revision=1, actor=owner)
    second = api.post(f"/api/v1/agents/{agent.pk}/share").json()

    old, new = (Template.objects.get(slug=each["slug"]) for each in (first, second))
    (change,) = AgentTemplateKind().difference(old, new)
    assert change.text.startswith("Changed the procedure “Track an order”: steps.")
    assert "Ask for their card number." in change.text


def test_a_template_whose_samples_do_not_run_is_refused():
    plan = starter().model_dump(mode="json")
    plan["config"]["tools"][0]["connection"]["fallback"]["example"] = {}
    with pytest.raises(Invalid, match="The order number is missing"):
        AgentTemplateKind().check(plan, {})


def test_an_agent_that_was_never_built_is_not_shared(api, designed):
    assert "Build its draft first" in api.post(f"{designed.agent}/share").json()["message"]


def test_the_pages_install_and_share_for_editors_only(client_as, owner, viewer, outsider):
    client, install = client_as(owner), "/templates/inbox-triage/agent"
    assert client.post(install, {"creation_key": "k", "name": ""}).status_code == 400
    share = client.post(install, {"creation_key": "k", "name": "Post room"}).url + "/share"
    assert "Post room" in client.get(share).text
    assert client.post(share, {"revision": 1, "name": "Mail"}).status_code == 303
    assert Template.objects.get(name="Mail").plan["tests"] == []
    assert [client_as(viewer).get(each).status_code for each in (install, share)] == [403, 403]
    assert client_as(outsider).get(share).status_code == 404
    assert client.get("/templates/clinic/agent").status_code == 404
