import json
import zipfile
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.agents.agents import create_agent
from builder.agents.baselines import baseline
from builder.agents.library import add_saved_tool, as_used
from builder.agents.models import Agent
from builder.agents.saved_tests import add_test
from builder.agents.shapes.cases import Case
from tests.agents.exporting.voice import shop


@pytest.fixture
def agent(owner):
    agent = create_agent(shop(), actor=owner, description="For kites")
    case = Case(key="hours", title="Hours", requirement="Hours", goal="Says 6", lines=["Hours?"])
    add_test(agent, case, actor=owner)
    return agent


def download(api, agent, route="export"):
    return b"".join(api.get(f"/api/v1/agents/{agent}/{route}").streaming_content)


def bring_in(api, content):
    file = SimpleUploadedFile("agent.json", content)
    return api.post("/api/v1/agents/import", {"file": file}, format="multipart")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_comes_back_the_same_elsewhere(api, api_as, outsider, agent, encoding):
    exported, elsewhere = download(api, agent.pk), api_as(outsider)

    made = bring_in(elsewhere, exported.decode().encode(encoding)).json()

    assert download(elsewhere, made["id"]) == exported
    assert len(json.loads(exported)["tests"]) == 1


def test_a_tool_from_the_library_travels_as_a_copy(api, owner):
    config = shop()
    original = config.tools[0]
    config.tools[0] = as_used(add_saved_tool(original, actor=owner))

    exported = json.loads(download(api, create_agent(config, actor=owner).pk))

    assert exported["config"]["tools"][0] == original.model_dump(mode="json")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-20], "not a JSON file"),
        (lambda text: "[]", "not an exported agent"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer Sayso"),
        (lambda text: text.replace('"requires_verification"', '"requires_verifying"'), "known"),
        (lambda text: text.replace("Says 6", "\\u0000"), "cannot be stored"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_whole_by_its_cause(api, agent, spoil, cause):
    response = bring_in(api, spoil(download(api, agent.pk).decode()).encode())

    assert (response.status_code, Agent.objects.count()) == (400, 1)
    assert cause in response.json()["message"]


def test_outsiders_cannot_export_and_viewers_cannot_import(api, api_as, outsider, viewer, agent):
    assert api_as(outsider).get(f"/api/v1/agents/{agent.pk}/export").status_code == 404
    assert bring_in(api_as(viewer), download(api, agent.pk)).status_code == 403


def test_the_pages_export_and_import(client_as, owner, agent):
    client = client_as(owner)
    content = b"".join(client.get(f"/agents/{agent.pk}/export").streaming_content)

    response = client.post("/agents/import", {"file": SimpleUploadedFile("a.json", content)})

    assert (response.status_code, Agent.objects.count()) == (303, 2)


def test_the_authors_words_are_only_data_in_a_pipecat_project(api, agent):
    project = zipfile.ZipFile(BytesIO(download(api, agent.pk, "export/pipecat")))

    holding = {name for name in project.namelist() if b"{{ hello }}" in project.read(name)}

    assert holding == {"agent.json", "briefing.json"}


def test_only_a_voice_agent_is_exported_to_pipecat(api, owner):
    chat = create_agent(baseline("chat"), actor=owner)

    assert api.get(f"/api/v1/agents/{chat.pk}/export/pipecat").status_code == 400
