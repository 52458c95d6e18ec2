import pytest

from studio.conversations.models import Design
from tests.conversations.helpers import Talk, work
from tests.conversations.test_sources import attach


@pytest.mark.parametrize(
    ("brief", "chosen"),
    [
        ("We want a website for the florist's", "page"),
        ("I need to keep track of my tenants and their rent", "workspace"),
        ("Something that answers our phone calls at night", "voice"),
        ("A chatbot for questions about deliveries", "chat"),
        ("Translate between our reps and Polish customers", "translation"),
    ],
)
def test_auto_chooses_a_type_and_says_so_with_no_model(api, brief, chosen):
    design = Talk(api, "auto", brief).design

    assert (design["type"], design["type_was_chosen"]) == (chosen, True)


def test_auto_needs_a_brief(api):
    response = api.post("/api/v1/designs", {"type": "auto", "creation_key": "k"})

    assert (response.status_code, Design.objects.count()) == (400, 0)


def test_changing_the_type_takes_the_brief_and_files_along(talk):
    work()
    attach(talk)

    fresh = talk.post("type", type="workspace").json()

    assert (fresh["type"], fresh["messages"][0]["text"]) == ("workspace", "Hello")
    assert len(fresh["sources"]) == 1
    assert [str(design.pk) for design in Design.objects.all()] == [fresh["id"]]


def test_changing_the_type_keeps_a_design_that_has_more_in_it(talk):
    work()
    talk.do("messages", message="And more")

    assert talk.post("type", type="workspace").status_code == 201
    assert talk.reply == "You said: And more"
