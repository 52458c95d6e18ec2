import pytest

from tests.records.changes.helpers import Hotel


@pytest.fixture
def hotel(owner):
    return Hotel(owner)


@pytest.fixture
def send(hotel, client_as):
    client = client_as(hotel.actor)

    def send(path, *, approve=True, **inputs):
        url = f"/workspaces/{hotel.workspace.pk}/structure/{path}"
        review = client.post(url, inputs)
        if not (approve and review.status_code == 200):
            return review
        return client.post(url, inputs | {"approved": review.context["seal"]})

    return send


def test_an_edit_is_shown_and_not_made_until_it_is_approved(hotel, send):
    inputs = {"label": "Note", "type": "currency"}

    review = send("tables/booking/fields/note", approve=False, **inputs)

    assert "2 values will not convert" in review.text
    assert hotel["booking"].field("note").type == "text"
    assert send("tables/booking/fields/note", next="/back", **inputs).url == "/back"
    assert hotel["booking"].field("note").type == "currency"


def test_an_approval_holds_only_for_what_was_shown(hotel, send):
    path = "tables/booking/add-field"
    seal = send(path, approve=False, label="Deposit", type="currency").context["seal"]

    again = send(path, approve=False, label="Deposit", type="date", approved=seal)

    assert "nothing was applied" in again.text
    assert "deposit" not in hotel.add("booking").values


def test_a_rename_reaches_formulas_in_other_tables(hotel, send):
    options = "New\nBooked\nDone"
    send("tables/booking/fields/status", label="State", type="select", options=options)
    send("tables/booking", name="Stay")

    assert hotel["guest"].field("owed").formula.endswith('{Stay by guest.state} = "Booked")')
    assert hotel.column("status") == ["Booked", "Done", None]
    assert len(hotel["booking"].views) == 3


def test_the_records_of_a_removed_option_can_move_to_another(hotel, send):
    inputs = {"label": "Status", "type": "select", "options": "New\nConfirmed"}

    assert (
        "Records that have Done"
        in send("tables/booking/fields/status", approve=False, **inputs).text
    )
    send("tables/booking/fields/status", instead_2="New", **inputs)

    assert hotel.column("status") == ["Confirmed", "New", None]


def test_text_that_becomes_a_choice_brings_its_own_options(hotel, send):
    send("tables/booking/fields/note", label="Note", type="select")

    assert hotel["booking"].field("note").options == ["$1,200.50", "ask Bo", "Bo"]


def test_a_removal_names_all_that_goes_with_it(send):
    review = send("tables/booking/fields/rate", approve=False, step="remove")

    assert "It is used by the formula of Total in Booking" in review.text
    assert "Remove the field Owed from Guest" in review.text


def test_tables_and_links_are_added_and_moved(hotel, send):
    send("add-table", name="Room")
    send("tables/booking/add-link", source="Booking", kind="belongsTo", target="Room")
    send("tables/room", step="up")
    send("tables/booking/fields/nights", step="up")

    assert [table.name for table in hotel.plan.objects] == ["Guest", "Room", "Booking"]
    assert hotel["booking"].fields[1].slug == "nights"
    assert hotel["booking"].field("room").target.name == "Room"


@pytest.mark.parametrize(
    ("path", "inputs", "cause"),
    [
        ("tables/booking/add-field", {"label": "Note", "type": "text"}, "already has a field"),
        ("tables/booking/add-field", {"label": "X", "type": "select"}, "at least one option"),
        ("tables/booking/add-field", {"label": "X", "type": "nope"}, "Choose a type"),
        ("tables/guest/fields/name", {"step": "remove"}, "is the title"),
        ("tables/booking/fields/guest", {"step": "up"}, "cannot be moved"),
    ],
)
def test_a_refusal_names_its_cause(send, path, inputs, cause):
    response = send(path, **inputs)

    assert (response.status_code, cause in response.text) == (422, True)


def test_viewers_only_look_and_outsiders_see_nothing(hotel, client_as, viewer, outsider):
    change = hotel.change(hotel.removing("booking.note"))
    item, at = hotel.trashed()["booking.note"], f"/workspaces/{hotel.workspace.pk}/structure"
    writes = ["/add-table", "/tables/booking", "/tables/booking/fields/rate"]
    writes += [
        f"/changes/{change.pk}/undo",
        f"/trash/{item.pk}/restore",
        f"/trash/{item.pk}/delete",
    ]

    for member, looking, writing in ((viewer, 200, 403), (outsider, 404, 404)):
        client = client_as(member)
        assert {client.get(at + p).status_code for p in ("", "/changes", "/trash")} == {looking}
        assert {client.post(at + path).status_code for path in writes} == {writing}
