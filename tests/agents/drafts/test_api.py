import pytest

from builder.agents.agents import create_agent
from builder.agents.library import add_saved_tool
from builder.agents.saved_tests import add_test
from studio.conversations.models import Design
from tests.agents.drafts.examples import AgentTalk, starter


@pytest.fixture
def agent(owner):
    return create_agent(starter().config, actor=owner)


@pytest.fixture
def url(agent):
    return f"/api/v1/agents/{agent.pk}"


def config_json():
    return starter().config.model_dump(mode="json")


def test_every_save_is_kept_and_a_stale_one_is_refused(api, url):
    body = {"config": config_json() | {"name": "Pip"}, "expected_revision": 1, "note": "Named"}
    assert api.put(f"{url}/draft", body).json()["revision"] == 2
    stale = api.put(f"{url}/draft", body)
    assert (stale.status_code, stale.json()["details"]) == (409, {"revision": 2})
    assert api.put(f"{url}/draft", body | {"expected_revision": 2}).json()["revision"] == 2

    restored = api.post(f"{url}/revisions/1/restore", {"expected_revision": 2}).json()
    assert (restored["revision"], restored["config"]) == (3, config_json())
    assert api.patch(url, {"name": " Pop "}).json()["name"] == "Pop"
    notes = [each["note"] for each in api.get(f"{url}/revisions").json()["results"]]
    assert notes == ["Renamed", "Restored revision 1", "Named", ""]
    assert api.get(f"{url}/revisions/2").json()["config"]["name"] == "Pip"
    assert api.get(f"{url}/revisions/{10**30}").status_code == 404


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda c: c["tools"].pop(0), "uses the tool “look_up_order”, which is not there"),
        (lambda c: c["tools"].append(c["tools"][0]), "Two tools are called “look_up_order”"),
        (lambda c: c["tools"][0].update(require_verification=True), "is not a known setting"),
        (lambda c: c["tools"][0].update(name="end_session"), "is built in"),
        (lambda c: c["tools"][0].update(connection={"kind": "saved", "tool_id": 9}), "library"),
        (lambda c: c["tools"][3]["parameters"][1].update(maximum="NaN"), "finite"),
        (lambda c: c["capabilities"].update(identity=None), "has no identity check"),
        (lambda c: c["procedures"][0].update(specialist="nobody"), "“nobody”"),
        (lambda c: c.update(type="voice"), "cannot become a voice one"),
        (lambda c: c.update(name=" "), "needs a name"),
        (lambda c: c.update(rules=["a\x00b"]), "U+0000"),
        (lambda c: c.update(rules="One rule"), "“rules”"),
    ],
)
def test_a_draft_that_makes_no_sense_is_refused_by_name(api, url, damage, said):
    damage(config := config_json())
    refused = api.put(f"{url}/draft", {"config": config, "expected_revision": 1})
    assert (refused.status_code, said in refused.json()["message"]) == (400, True), refused.json()
    assert api.get(url).json()["revision"] == 1


def test_a_test_has_its_own_revision_and_no_place_for_a_result(api, url):
    case = starter().tests[0].model_dump(mode="json")
    first, second = (api.post(f"{url}/tests", {"case": case}).json() for _ in range(2))
    assert second["case"]["key"] == "tracks_an_order_2"
    one, body = f"{url}/tests/{first['id']}", {"case": case | {"goal": "New"}}
    assert [api.put(one, body | {"expected_revision": 1}).status_code for _ in "ab"] == [200, 409]
    for bad in ({"verdict": "passed"}, {"goal": ""}, {"expect": {"never_calls": ["fly"]}}):
        assert api.post(f"{url}/tests", {"case": case | bad}).status_code == 400
    assert [api.delete(one).status_code for _ in "ab"] == [204, 404]


def test_a_tool_that_left_the_library_does_not_hold_up_other_changes(api, url):
    config = config_json()
    saved = api.post("/api/v1/agent-tools", {"tool": config["tools"][0]}).json()
    assert api.post("/api/v1/agent-tools", {"tool": config["tools"][0]}).status_code == 409
    config["tools"][0]["connection"] = {"kind": "saved", "tool_id": saved["id"]}
    assert api.put(f"{url}/draft", {"config": config, "expected_revision": 1}).status_code == 200
    api.delete(f"/api/v1/agent-tools/{saved['id']}")
    assert api.patch(url, {"name": "Still mine"}).status_code == 200


def test_only_an_owner_sets_how_customers_are_identified(api, api_as, editor):
    url, body = "/api/v1/agent-identity", {"identity": {"method": "signed_token"}}
    assert api_as(editor).put(url, body).status_code == 403
    assert api.put(url, body).json()["identity"]["method"] == "signed_token"
    assert api.put(url, {"identity": None}).json() == {"identity": None}


def test_outsiders_find_nothing_and_viewers_only_read(api_as, owner, viewer, outsider, agent, url):
    case, tool = starter().tests[0], starter().config.tools[0]
    test = f"{url}/tests/{add_test(agent, case, actor=owner).pk}"
    saved = f"/api/v1/agent-tools/{add_saved_tool(tool, actor=owner).pk}"
    parts = ("", "/draft", "/revisions", "/revisions/1", "/tests", "/share")
    reads = [*(url + part for part in parts), test, saved]
    writes = [
        *(("patch", url), ("delete", url), ("put", f"{url}/draft"), ("post", f"{url}/tests")),
        *(("post", f"{url}/revisions/1/restore"), ("post", f"{url}/share"), ("put", test)),
        *(("delete", test), ("post", f"{test}/fix"), ("put", saved), ("delete", saved)),
    ]
    body = {"tool": tool.model_dump(mode="json"), "expected_revision": 1}
    for member, read, write in ((viewer, 200, 403), (outsider, 404, 404)):
        api = api_as(member)
        assert {api.get(each).status_code for each in reads} == {read}
        assert {getattr(api, verb)(each, body).status_code for verb, each in writes} == {write}


def test_colleagues_see_an_agent_once_its_draft_is_opened(built, editor, api_as):
    colleague = api_as(editor)
    assert colleague.get(built.agent).status_code == 404
    assert colleague.get("/api/v1/agents").json()["count"] == 0
    built.hand_off()
    assert colleague.patch(built.agent, {"name": "Ours"}).status_code == 200
    assert colleague.delete(built.agent).status_code == 403


def test_an_owner_deletes_a_colleagues_agent_with_its_design(api, api_as, editor, planner):
    talk = AgentTalk(api_as(editor))
    talk.build()
    talk.hand_off()
    assert api.delete(talk.agent).status_code == 204
    assert not Design.objects.exists()


def test_a_published_version_never_changes(agent):
    version = agent.versions.create(number=1, draft_revision=1, content=agent.draft.content)
    with pytest.raises(TypeError):
        version.save()


def test_support_reads_an_agent_in_the_admin(built, outsider, client_as):
    outsider.user.is_superuser = True
    outsider.user.save()
    client = client_as(outsider)
    assert b"Order support chat" in client.get("/admin/agents/agent/").content
    page = client.get(f"/admin/agents/agent/{built.agent_id}/change/").content.decode()
    assert all(text in page for text in ("Ready", "tracks_an_order", "look_up_order"))
