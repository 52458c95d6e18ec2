import uuid

import pytest
from django.urls import reverse

from builder.agents.editor import urls
from builder.agents.library import add_saved_tool
from builder.agents.models import Agent
from studio.conversations.designs import create_design
from tests.agents.editor.pages import config_of


@pytest.fixture
def addresses(agent):
    """Every address below an agent's."""
    values = {
        "kind": "tools",
        "key": "refund",
        "how": "delete",
        "number": 1,
        "test_id": agent.tests.get().pk,
        "result_id": 1,
        "run_id": uuid.uuid4(),
        "talk_id": uuid.uuid4(),
    }
    return [
        reverse(route.name, args=[agent.pk, *map(values.get, route.pattern.regex.groupindex)])
        for route in (*urls.editor, *urls.testing, *urls.running)
    ]


def test_an_outsider_finds_nothing(owner, agent, addresses, outsider, client_as):
    saved = add_saved_tool(config_of(agent).tools[0], actor=owner)
    library = [f"/agents/library/{saved.pk}{more}" for more in ("", "/run", "/delete")]
    client = client_as(outsider)

    for url in [*addresses, *library]:
        assert {client.get(url).status_code, client.post(url).status_code} - {405} == {404}, url
    assert "Bike shop" not in client.get("/agents").text


def test_a_viewer_reads_but_cannot_write(addresses, viewer, client_as, at):
    client = client_as(viewer)

    assert {client.post(url).status_code for url in addresses} == {403, 405}
    assert client.post("/agents/library/new").status_code == 403
    page = client.get(at("instructions")).text
    assert "Never promise a delivery date." in page
    assert "Bike shop &lt;help&gt;" in page
    assert "<fieldset disabled>" in page


def test_before_the_draft_is_opened_the_editor_leads_back_to_the_design(owner, client):
    design, _ = create_design(type="chat", prompt="", creation_key="k", actor=owner)
    agent = Agent.objects.get(design=design)

    for path in ("", "/instructions", "/tools", "/history"):
        assert client.get(f"/agents/{agent.pk}{path}").url == f"/designs/{design.pk}"
    assert "Your agent will appear here" in client.get(f"/designs/{design.pk}").text
