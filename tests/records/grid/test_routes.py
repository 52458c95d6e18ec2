import json

from rest_framework.test import APIClient

from builder.records import api_urls
from tests.records.grid.asking import condition, either, every


def titles(answer):
    return [record["values"]["title"] for record in answer.json()["results"]]


def test_an_integration_edits_in_bulk_filters_totals_and_saves_a_view(crm, api):
    url = crm.url("deal").removesuffix("/records")
    new = [{"values": {"title": f"D{n}", "price": n, "stage": "New"}} for n in range(1, 5)]
    assert len(api.post(f"{url}/batch", {"records": new}).json()["records"]) == 4
    dear = every(condition("price", "gte", 3))

    changed = api.post(f"{url}/update-many", {"where": dear, "values": {"stage": "Lost"}})
    view = api.post(f"{url}/views", {"name": "Dear", "where": dear, "sort": "-price"}).json()
    first = api.get(f"{url}/records", {"view": view["id"], "limit": 1})
    second = api.get(first.json()["next"])

    assert changed.json() == {"count": 2, "notices": []}
    assert (titles(first), titles(second), second.json()["next"]) == (["D4"], ["D3"], None)
    assert titles(api.get(second.json()["previous"])) == ["D4"]
    where = json.dumps(either(condition("stage", "is", "Won"), condition("title", "is", "D1")))
    totals = api.get(f"{url}/totals", {"where": where, "total[price]": "sum"})
    assert totals.json() == {"totals": {"price": "1.10"}}
    renamed = api.patch(f"{url}/views/{view['id']}", {"name": "Dearest"}).json()
    assert renamed == view | {"name": "Dearest"}
    assert api.post(f"{url}/views", renamed).status_code == 201
    assert api.delete(f"{url}/views/{view['id']}").status_code == 204
    assert api.get(f"{url}/views").json()["count"] == 3


def test_an_integration_is_told_of_a_conflict_and_reads_the_history(crm, api):
    url = f"{crm.url('deal')}/1"
    api.patch(url, {"values": {"price": 5}})

    stale = api.patch(url, {"values": {"price": 6}, "expected": {"price": "0.10"}})
    [change] = api.get(f"{url}/history").json()["results"]
    restored = api.post(f"{url}/history/{change['id']}/restore", {"field": "price"})

    clash = stale.json()["details"]["price"]
    assert (stale.status_code, clash["theirs"], clash["yours"]) == (409, "5.00", "6.00")
    assert change["before"] == {"price": "0.10", "total": "0.30"}
    assert restored.json()["values"]["total"] == "0.30"


def test_an_integration_searches_deletes_restores_and_erases(crm, api):
    base = f"/api/v1/workspaces/{crm.workspace.pk}"

    def found():
        objects = api.get(f"{base}/search", {"search": "ADA"}).json()["objects"]
        return [(each["object"], each["count"]) for each in objects]

    for unclear in ({}, {"where": {}}, {"ids": [1], "where": every()}):
        assert api.post(f"{base}/objects/client/delete-many", unclear).status_code == 400
    deletion = api.post(f"{base}/objects/client/delete-many", {"ids": [1, 2, 10**30]}).json()
    grace, ada = api.get(f"{base}/trash/records").json()["results"]
    assert (deletion["count"], ada["values"]["email"], found()) == (2, "ada@example.com", [])

    api.post(f"{base}/trash/records/purge", {"ids": [grace["id"]]})
    back = api.post(f"{base}/trash/records/restore", {"deletion": deletion["deletion"]})
    assert (back.json()["count"], found()) == (1, [("client", 1), ("deal", 1)])

    assert api.post(f"{crm.url('client')}/1/erase").status_code == 204
    assert found() == []


def test_every_route_holds_outsiders_visitors_and_viewers_to_their_place(
    crm, api_as, viewer, outsider
):
    parts = {"workspace_id": crm.workspace.pk, "slug": "deal", "record_id": 1, "change_id": 1}
    parts["view_id"] = crm["deal"].views[1].id
    clients = api_as(outsider), APIClient(), api_as(viewer)

    for route in api_urls.urlpatterns[1:]:
        names = [part.strip(">").partition(":") for part in str(route.pattern).split("/")]
        url = "/api/v1/" + "/".join(str(parts.get(name, word)) for word, _, name in names)
        for method in ("get", "post", "patch", "delete"):
            if hasattr(route.callback.view_class, method):
                statuses = [getattr(client, method)(url).status_code for client in clients]
                assert statuses == [404, 401, 200 if method == "get" else 403], (method, url)
