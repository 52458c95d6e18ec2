from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.http import QueryDict

from builder.records import reading, saved_views
from builder.records.changes.actions import change_workspace, current_plan
from builder.records.models import Workspace
from builder.records.region import Region
from builder.records.views.asking import query_from
from tests.records.answers.books import Books
from tests.records.plans import Built, field, plan, table


@pytest.fixture
def crm(owner):
    crm, today = Books(owner), Region().today()
    ada, bo = crm.add("client", name="Ada"), crm.add("client", name="Bo")
    crm.invoice(ada, "10.10", title="Late", due=str(today - timedelta(40)))
    crm.invoice(bo, 200, title="Soon", due=str(today + timedelta(1)))
    crm.invoice(bo, 5, "Paid", title="Settled", due=str(today - timedelta(80)))
    crm.invoice(None, 1, None)
    return crm


def tiles(api, crm):
    return api.get(f"/api/v1/workspaces/{crm.workspace.pk}/home").json()["tiles"]


def points(tile):
    return [(point["label"], point["value"]) for point in tile["points"]]


def test_the_home_page_answers_the_usual_questions_with_no_set_up(crm, api):
    found = {(tile["object"], tile["title"]): tile for tile in tiles(api, crm)}

    assert found["invoice", "Total"]["points"][0]["text"] == "$216.10"
    assert points(found["client", "Owes, largest first"]) == [("Bo", "200"), ("Ada", "10.1")]
    assert points(found["invoice", "Invoice records by Status"]) == [
        *[("Draft", "0"), ("Sent", "2"), ("Paid", "1"), ("No Status", "1")]
    ]
    assert [label for label, _ in points(found["invoice", "Due"])] == ["Late", "Soon"]
    assert found["invoice", "Due"]["note"] == "1 overdue"
    assert sum(float(value) for _, value in points(found["invoice", "Total by month"])) == 215.1


@pytest.mark.parametrize(
    ("kind", "by"), [("split", "status"), ("split", "client"), ("months", "due")]
)
def test_each_bar_leads_to_exactly_the_rows_that_it_counts(crm, api, owner, kind, by):
    either = [{"field": "status", "value": "Sent"}, {"field": "status", "operator": "empty"}]
    sent = {"name": "Open", "where": {"match": "any", "conditions": either}}
    view = saved_views.create_view(crm["invoice"], sent, actor=owner)

    tile = {"kind": kind, "object": "invoice", "by": by, "view": view.id}
    bars = api.post(f"{crm.api}/home/tiles", tile).json()["points"]

    assert sum(int(bar["value"]) for bar in bars) in (2, 3)
    for bar in bars:
        _, query = query_from(QueryDict(urlsplit(bar["url"]).query), crm["invoice"])
        assert reading.count(query) == int(bar["value"])


def test_months_follow_the_organisations_zone(owner, api):
    owner.organisation.time_zone = "Asia/Tokyo"
    owner.organisation.save()
    crm = Built(plan(table("Call", field("at", "datetime"))), owner)
    for at in ("2020-02-29T14:59Z", "2020-02-29T15:00Z"):
        crm.add("call", at=at)

    [months] = [tile for tile in tiles(api, crm) if tile["kind"] == "months"]

    assert points(months)[-2:] == [("Feb 2020", "1"), ("Mar 2020", "1")]


def test_figures_are_kept_until_a_record_changes(crm, api, django_assert_max_num_queries):
    tiles(api, crm)
    with django_assert_max_num_queries(6):
        tiles(api, crm)

    crm.edit(crm.all("line")[0], price=1010.1)

    assert tiles(api, crm)[0]["points"][0]["text"] == "$1,216.10"


def test_tiles_are_added_moved_and_removed_until_the_page_starts_over(crm, api):
    before = [tile["id"] for tile in tiles(api, crm)]
    average = {"kind": "number", "object": "line", "field": "price", "how": "average"}

    added = api.post(f"{crm.api}/home/tiles", average).json()
    api.patch(f"{crm.api}/home/tiles/{added['id']}", {"position": 0})
    api.delete(f"{crm.api}/home/tiles/{before[0]}")

    assert added["points"][0]["text"] == "$54.03"
    assert [tile["id"] for tile in tiles(api, crm)] == [added["id"], *before[1:]]
    assert api.post(f"{crm.api}/home/tiles", average).status_code == 409
    assert "not an amount" in api.post(f"{crm.api}/home/tiles", average | {"field": "what"}).text
    assert [tile["id"] for tile in api.delete(f"{crm.api}/home").json()["tiles"]] == before


def test_a_tile_whose_field_is_removed_says_so_and_the_rest_still_show(crm, api, owner, client_as):
    api.delete(f"{crm.api}/home/tiles/{tiles(api, crm)[0]['id']}")
    changed = current_plan(Workspace.objects.get())
    del changed.objects[1].fields[2]
    change_workspace(crm.workspace, changed, actor=owner)

    page = client_as(owner).get(crm.page).text

    assert "“Invoice” has no field “due”" in page
    assert "$200.00" in page
