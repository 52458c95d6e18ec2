import pytest

from sketch.access import access_page
from sketch.starting import start_from


def test_undo_and_redo_skip_turns_that_changed_nothing(bakery):
    first = bakery.page
    bakery.say("A loaf is £4.")
    second = bakery.page

    bakery.say("Hmm, let me think.", "A loaf is £4.", "Undo that.")
    assert bakery.page == first
    bakery.say("Hmm, let me think.", "Redo.")
    assert bakery.page == second


def test_undo_restores_the_scope(bakery):
    before = bakery.say("Hampers can wait until later.")["scope"]
    bakery.say("Put hampers on the page now.", "Yes.")
    assert bakery.act("undo")["scope"] == before

    bakery.say("Actually, make it about my kite shop instead.", "Yes")
    assert bakery.act("undo")["scope"] == before


def test_an_idea_parked_after_a_change_outlasts_its_undoing(bakery):
    parked = bakery.say("Make it purple.", "Hampers can wait until later.")["scope"]["parked"]

    assert bakery.act("undo")["scope"]["parked"] == parked
    assert bakery.act("redo")["scope"]["parked"] == parked


def test_an_undone_version_can_be_restored_after_other_changes(bakery):
    bakery.say("A loaf is £4.")
    priced = bakery.page
    bakery.say("Undo that.", "Make it purple.")
    purple = bakery.page
    assert bakery.api.post(f"{bakery.url}/redo").status_code == 409

    assert bakery.act("versions/3/restore")["page"]["version"] == 5
    assert bakery.page == priced
    bakery.act("undo")
    assert bakery.page == purple

    listed = bakery.api.get(f"{bakery.url}/versions").json()["results"]
    assert [version["number"] for version in listed] == [5, 4, 3, 2, 1]
    third = bakery.api.get(f"{bakery.url}/versions/3").json()
    assert (third["said"], third["content"], third["style"]) == ("A loaf is £4.", *priced)


def test_a_blank_page_has_nothing_to_undo(blank):
    assert blank.api.post(f"{blank.url}/undo").json()["code"] == "nothing_to_undo"
    assert blank.api.get(f"{blank.url}/versions/{10**30}").status_code == 404


def test_history_waits_for_a_running_turn(bakery):
    bakery.post("messages", message="Dogs are welcome.")

    assert bakery.api.post(f"{bakery.url}/undo").json()["code"] == "turn_running"


def test_a_design_can_start_from_a_given_page_once(bakery, owner):
    page = access_page(owner, bakery.id)
    given = {"title": "Bakery", "creation_key": "k", "actor": owner}

    design, created = start_from(page.content, page.style, **given)

    assert (created, start_from(page.content, page.style, **given)) == (True, (design, False))
    copy = access_page(owner, design.pk)
    assert (copy.content, copy.style, copy.latest) == (page.content, page.style, 2)


@pytest.mark.parametrize(
    "route",
    [
        "get page.html",
        "get versions",
        "get versions/1",
        "post versions/1/restore",
        "post undo",
        "post redo",
        "post edits",
        "post pictures",
        "delete pictures/p1",
    ],
)
def test_a_page_is_its_authors_alone(bakery, api_as, editor, outsider, route):
    method, path = route.split()
    for member in (editor, outsider):
        assert getattr(api_as(member), method)(f"{bakery.url}/{path}").status_code == 404
