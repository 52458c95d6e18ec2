import uuid

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from studio.accounts.models import Member, Role
from studio.accounts.tenancy import NoOrganisation, acting_for
from studio.conversations.designs import recent_designs
from studio.conversations.models import Design
from tests.conftest import seat_user
from tests.conversations.helpers import Talk, work

NEW = {"type": "echo", "prompt": "Hello", "creation_key": "once"}


def test_the_same_key_and_input_give_the_same_design(api):
    first, again = (api.post("/api/v1/designs", NEW) for _ in range(2))

    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json()["id"] == again.json()["id"]
    assert [message["text"] for message in again.json()["messages"]] == ["Hello"]


def test_the_same_key_with_other_input_is_refused(api):
    api.post("/api/v1/designs", NEW)

    assert api.post("/api/v1/designs", NEW | {"prompt": "Other"}).status_code == 409
    assert api.get("/api/v1/designs").json()["count"] == 1


def test_an_empty_prompt_starts_no_turn(api):
    design = api.post("/api/v1/designs", NEW | {"prompt": " "}).json()

    assert (design["turn"], design["gate"], design["messages"]) == (None, None, [])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"type": "rocket"}, "rocket"),
        ({"prompt": "x" * 20_001}, "20,000"),
        ({"prompt": "a\x00b"}, "prompt"),
        ({"creation_key": ""}, "creation_key"),
        ({"creation_key": "k" * 201}, "creation_key"),
    ],
)
def test_a_bad_design_is_refused_by_its_cause(api, change, cause):
    response = api.post("/api/v1/designs", NEW | change)

    assert response.status_code == 400
    assert cause in response.json()["message"]
    assert not Design.objects.exists()


@pytest.mark.parametrize("who", ["editor", "outsider"])
def test_a_design_is_missing_for_everyone_but_its_creator(request, who, talk, api_as, client_as):
    other = request.getfixturevalue(who)
    api, pages, page = api_as(other), client_as(other), f"/designs/{talk.id}"
    posts = ["messages", "confirm", "reject", "cancel", "handoff", "sources"]
    source = uuid.uuid4()

    answers = [call(talk.url) for call in (api.get, api.patch, api.delete)]
    answers += [api.post(f"{talk.url}/{route}") for route in posts]
    answers += [call(f"{talk.url}/sources/{source}") for call in (api.get, api.delete)]
    answers += [pages.get(page)]
    actions = ["move", "stop", "rename", "delete", "files", f"files/{source}/remove"]
    answers += [pages.post(f"{page}/{action}") for action in actions]

    assert {answer.status_code for answer in answers} == {404}
    assert api.get("/api/v1/designs").json()["count"] == 0


def test_a_design_stays_in_the_organisation_where_it_was_made(talk, owner, outsider, api_as):
    elsewhere = seat_user(outsider.organisation, owner.user)

    assert api_as(elsewhere).get(talk.url).status_code == 404


def test_designs_cannot_be_queried_with_no_organisation_set(talk, outsider):
    with acting_for(None), pytest.raises(NoOrganisation):
        Design.objects.count()
    with acting_for(outsider.organisation):
        assert Design.objects.count() == 0


def test_a_viewer_starts_nothing(api_as, viewer):
    assert api_as(viewer).post("/api/v1/designs", NEW).status_code == 403


def test_an_author_who_became_a_viewer_can_read_but_not_go_on(talk, owner):
    work()
    Member.objects.filter(pk=owner.pk).update(role=Role.VIEWER)

    assert talk.reply == "You said: Hello"
    assert talk.post("messages", message="More").status_code == 403


def test_the_authors_name_for_a_design_outranks_the_models(api, talk, echo):
    echo.step = lambda run: run.conclude("Done", title="The model's name")

    api.patch(talk.url, {"title": "<b>Mine</b> 🦷"})
    work()

    assert talk.design["title"] == "<b>Mine</b> 🦷"


def test_a_design_can_be_deleted_while_it_works(api, talk, echo):
    def step(run):
        assert api.delete(talk.url).status_code == 204
        run.conclude("Too late")

    echo.step = step
    work()

    assert api.get(talk.url).status_code == 404


def test_working_designs_are_listed_first(api, owner):
    older, newer = Talk(api, "echo", "Older"), Talk(api, "echo", "Newer")
    work()
    older.post("messages", message="More")
    api.patch(newer.url, {"title": "Newer, renamed since"})

    assert [design.title for design in recent_designs(owner)] == ["Older", "Newer, renamed since"]


def test_the_list_takes_as_many_queries_for_many_designs_as_for_few(api):
    counts = []
    for more in (2, 10):
        for _ in range(more):
            Talk(api, "echo", "Hello")
        with CaptureQueriesContext(connection) as queries:
            api.get("/api/v1/designs")
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_a_title_made_from_a_brief_fits_however_many_accents_it_has(api):
    assert len(Talk(api, "echo", "a" + "\u0301" * 500).design["title"]) <= 120
