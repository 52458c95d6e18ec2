import pytest


@pytest.fixture
def url(hotel):
    return f"/api/v1/workspaces/{hotel.workspace.pk}/structure"


def test_a_plan_is_fetched_edited_previewed_applied_and_undone(hotel, api, url):
    before, body = hotel.state(), api.get(url).json()
    body["plan"]["objects"][1]["fields"][1]["options"][1] = "Booked"
    body["renamed_options"] = {"booking.status": {"Confirmed": "Booked"}}

    [line] = api.post(f"{url}/preview", body).json()["lines"]
    made = api.post(f"{url}/changes", body)

    assert (line["effects"], made.status_code) == (["1 record has it."], 201)
    assert api.post(f"{url}/changes", body).json()["code"] == "stale_change"
    assert api.get(f"{url}/changes").json()["results"][0]["sentences"] == [line["text"]]
    undo = f"{url}/changes/{made.json()['id']}/undo"
    assert "Booked" in api.get(undo).json()["lines"][0]["text"]
    assert api.post(undo).json()["can_undo"] is False
    assert hotel.state() == before


def test_the_trash_is_listed_restored_from_and_emptied(hotel, api, url):
    hotel.change(hotel.removing("booking.note", "booking.extras"))
    note, extras = api.get(f"{url}/trash").json()["results"]

    assert api.post(f"{url}/trash/{note['id']}/restore").status_code == 201
    assert api.delete(f"{url}/trash/{extras['id']}").status_code == 204
    assert (hotel.column("note")[2], api.get(f"{url}/trash").json()["count"]) == ("Bo", 0)


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({}, "would change nothing"),
        ({"plan": {"template_name": "X", "objects": []}}, "at least one table"),
        ({"plan": 3}, "should be a JSON object"),
        ({"renamed_options": {"booking.status": {"Nope": "New"}}}, "no option “Nope”"),
        ({"renamed_options": {"booking.status": {"New": "Nope"}}}, "“Nope” is not among"),
    ],
)
def test_a_bad_edit_is_refused_by_name(api, url, more, cause):
    response = api.post(f"{url}/changes", api.get(url).json() | more)

    assert (response.status_code, cause in response.json()["message"]) == (400, True)


def test_viewers_only_read_and_outsiders_see_nothing(hotel, api_as, url, viewer, outsider):
    change = hotel.change(hotel.removing("booking.note"))
    item = hotel.trashed()["booking.note"]
    writes = ["/preview", "/changes", f"/changes/{change.pk}/undo", f"/trash/{item.pk}/restore"]

    for member, reading, writing in ((viewer, 200, 403), (outsider, 404, 404)):
        api = api_as(member)
        assert {api.get(url + path).status_code for path in ("", "/changes", "/trash")} == {reading}
        assert {api.post(url + path).status_code for path in writes} == {writing}
        assert api.delete(f"{url}/trash/{item.pk}").status_code == writing
