import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft202012Validator
from rest_framework.test import APIClient

from builder.records import api_urls
from tests.records.plans import Built, created, creates, field, plan, rule, sales, table

WORKSPACES = "/api/v1/workspaces"


@pytest.fixture
def crm(owner):
    return Built(sales(), owner)


def routes(crm):
    workspace, deals = f"{WORKSPACES}/{crm.workspace.pk}", crm.url("deal")
    return [
        *((method, workspace) for method in ("get", "patch", "delete")),
        *((method, f"{workspace}/samples") for method in ("get", "delete")),
        *((method, deals) for method in ("get", "post")),
        *((method, f"{deals}/1") for method in ("get", "patch", "delete")),
    ]


def test_a_plan_is_built_once_and_comes_back_with_slugs(api):
    body = {"plan": sales(), "creation_key": "once"}

    first, again = api.post(WORKSPACES, body), api.post(WORKSPACES, body)
    other = api.post(WORKSPACES, body | {"plan": sales() | {"category": "other"}})

    assert [each.status_code for each in (first, again, other)] == [201, 200, 409]
    assert first.json() == again.json() == api.get(WORKSPACES).json()["results"][0]
    assert [each["slug"] for each in first.json()["objects"]] == ["client", "deal", "task"]
    assert [each["slug"] for each in first.json()["relations"]] == ["client", "deal", "watchers"]


def test_a_bad_plan_is_refused_with_its_places(api):
    plan = sales()
    plan["relations"][1]["target_object"] = "ghost"

    answer = api.post(WORKSPACES, {"plan": plan, "creation_key": "bad"})

    assert (answer.status_code, answer.json()["details"][0]["path"]) == (400, ["relations", 1])
    assert api.get(WORKSPACES).json()["count"] == 0


def test_a_name_that_is_not_valid_unicode_is_refused_in_words(api):
    plan = sales()
    plan["objects"][0]["sample_rows"] = [{"\ud800": 1}]
    body = json.dumps({"plan": plan, "creation_key": "odd"})

    answer = api.post(WORKSPACES, body, content_type="application/json")

    assert (answer.status_code, answer.json()["code"]) == (400, "invalid_plan")


def test_a_record_is_created_changed_and_deleted(api, crm):
    sent = {"quantity": 3, "price": "0.10", "client": 1}
    url = f"{crm.url('deal')}/{api.post(crm.url('deal'), {'values': sent}).json()['id']}"

    won = api.patch(url, {"values": {"stage": "Won"}}).json()["values"]

    assert (won["total"], won["note"], won["title"]) == ("0.30", "Send the invoice", None)
    assert api.get(url).json()["values"] == won
    assert [api.delete(url).status_code, api.get(url).status_code] == [204, 404]


def test_the_answer_says_when_a_rule_was_stopped(api, owner):
    crm = Built(
        sales() | {"automations": [rule("Echo", "Task", created(), creates("Task"))]}, owner
    )

    [notice] = api.post(crm.url("task"), {"values": {}}).json()["notices"]

    assert "“Echo” was stopped" in notice


def test_a_list_is_filtered_sorted_and_paged(api, crm):
    for price in (5, 30, 200):
        crm.add("deal", stage="New", price=price)

    first = api.get(crm.url("deal") + "?filter[stage]=New&sort=-price&limit=2").json()
    second = api.get(first["next"]).json()

    prices = [record["values"]["price"] for record in first["results"] + second["results"]]
    assert (first["count"], prices, second["next"]) == (3, ["200.00", "30.00", "5.00"], None)


def test_a_workspace_is_renamed_emptied_of_samples_and_deleted(api, crm):
    url = f"{WORKSPACES}/{crm.workspace.pk}"

    assert api.patch(url, {"template_name": "x" * 101}).status_code == 400
    api.patch(url, {"template_name": "المبيعات"})
    assert api.get(url).json()["template_name"] == "المبيعات"
    assert api.delete(f"{url}/samples").json() == {"count": 3}
    assert api.get(f"{url}/samples").json() == {"count": 0}
    assert [api.delete(url).status_code, api.get(url).status_code] == [204, 404]


def test_a_bad_request_gets_a_clear_answer(api, crm):
    for rest, status, said in [
        ("?filter[ghost]=1", 400, "ghost"),
        ("?filter[price]=cheap", 400, "cheap"),
        ("?filter[title]=%00", 400, "U+0000"),
        (f"?filter[client]={10**30}", 400, "id"),
        ("?filter=stage", 400, "filter[SLUG]"),
        ("?filter[stage]=New&filter[stage]=Won", 400, "more than once"),
        ("?sort=ghost", 400, "ghost"),
        ("?sort=watchers", 400, "cannot be sorted"),
        ("?search=%00", 400, "U+0000"),
        ("?limit=0", 400, "limit"),
        ("/987654", 404, "987654"),
        (f"/{10**30}", 404, "no record"),
        ("/-1", 404, "no record"),
        ("/²", 404, "no record"),
    ]:
        answer = api.get(crm.url("deal") + rest)
        assert (answer.status_code, said in answer.json()["message"]) == (status, True), rest
    assert api.get(crm.url("ghost")).status_code == 404
    for body in ({}, {"values": []}, {"values": {"number": 9}}, {"values": {"a\x00": 1}}):
        assert api.post(crm.url("deal"), body).status_code == 400


def test_outsiders_see_nothing_and_viewers_change_nothing(api_as, crm, viewer, outsider):
    stranger, reader = api_as(outsider), api_as(viewer)

    for method, url in routes(crm):
        assert getattr(APIClient(), method)(url).status_code == 401
        assert getattr(stranger, method)(url).status_code == 404
        assert getattr(reader, method)(url).status_code == (200 if method == "get" else 403)
    assert stranger.get(WORKSPACES).json()["count"] == 0
    assert reader.post(WORKSPACES, {"plan": sales(), "creation_key": "v"}).status_code == 403


def test_listing_workspaces_takes_as_many_queries_for_four_as_for_one(api, owner):
    counts = []
    for more in (1, 3):
        for _ in range(more):
            Built(sales(), owner)
        with CaptureQueriesContext(connection) as queries:
            api.get(WORKSPACES)
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_answers_match_the_published_schema(api, crm):
    GENERATOR_STATS.reset()
    schema = SchemaGenerator(patterns=api_urls.urlpatterns).get_schema(public=True)
    assert not GENERATOR_STATS

    for name, answer in {
        "Workspace": api.get(f"{WORKSPACES}/{crm.workspace.pk}"),
        "Record": api.get(crm.url("deal") + "/1"),
        "WrittenRecord": api.post(crm.url("task"), {"values": {}}),
        "Error": api.post(crm.url("client"), {"values": {}}),
    }.items():
        whole = {"$ref": f"#/components/schemas/{name}", "components": schema["components"]}
        Draft202012Validator(whole).validate(answer.json())


def test_a_record_can_be_sent_back_as_it_was_read(api, owner):
    url = Built(sales(), owner).url("deal") + "/1"
    values = api.get(url).json()["values"]

    saved = api.patch(url, {"values": values | {"quantity": "4"}})

    assert saved.json()["values"] == values | {"quantity": "4", "total": "0.40"}
    assert list(api.patch(url, {"values": {"total": "9"}}).json()["details"]) == ["total"]


@pytest.mark.parametrize(
    ("written", "answer"),
    [
        ("99999999999999.9999", '"price":"99999999999999.9999"'),
        ("1.00000000000000000001", "“1.00000000000000000001” has more than 4 decimal places"),
        ("1e-999", "“1e-999” has more than 4 decimal places"),
        ("1e99999999999999999999", "“1e99999999999999999999” is not a number"),
        ("[true, null]", "“[true, null]” is not a number"),
    ],
)
def test_json_is_kept_or_refused_just_as_it_was_written(api, owner, written, answer):
    body = '{"values": {"price": ' + written + "}}"

    response = api.post(Built(sales(), owner).url("deal"), body, content_type="application/json")

    assert answer in response.text


@pytest.mark.parametrize("moment", ["1000-01-01T00:00+14:00", "9000-12-31T23:59-12:00"])
def test_a_time_that_could_not_be_sent_back_is_refused(api, owner, moment):
    url = Built(plan(table("Visit", field("at", "datetime"))), owner).url("visit")

    assert "years 1000 to 9000" in api.post(url, {"values": {"at": moment}}).json()["message"]
