import pytest
from django.test import Client

from builder.records.loading import schema_of
from builder.records.rules.editor import RuleForm
from builder.records.rules.picks import picks_of
from builder.records.rules.sentences import automation_of
from tests.records.answers.books import Books
from tests.records.answers.test_rule_kinds import EMAIL, arrives, hook, linked
from tests.records.plans import becomes, changes, created, creates, rule, sets

RULES = [
    rule("Hook", "Client", created(), hook()),
    rule("Chase", "Invoice", arrives(offset_days=-3, hour=8), EMAIL)
    | {"only_if": '{status} <> "Paid"'},
    rule("Link", "Invoice", becomes("status", "Paid"), linked("client", "discount", "5")),
    rule("Make", "Client", changes("owes"), creates("Invoice")) | {"only_if": "{discount} > 5%"},
    rule("Set", "Invoice", changes("client"), sets("due", "today + 30"))
    | {"only_if": "{total} > 1 or is_empty({due})", "enabled": False},
]


@pytest.fixture
def crm(owner):
    crm = Books(owner, *RULES)
    crm.keys = [f"rule_{each.id}" for each in schema_of(crm.workspace).rules]
    return crm


def built(crm):
    return [automation_of(each) for each in schema_of(crm.workspace).rules]


def test_opening_a_rule_and_saving_it_changes_nothing(crm, owner, client_as):
    client, before = client_as(owner), built(crm)

    for key, each in zip(crm.keys, schema_of(crm.workspace).rules, strict=True):
        assert client.get(f"{crm.page}/rules/{key}").status_code == 200
        shown = RuleForm(each.table.schema, picks_of(each)).controls
        sent = {name: control.value for name, control in shown.items()}
        sent["enabled"] = "on" * each.enabled
        assert client.post(f"{crm.page}/rules/{key}", sent).status_code == 303

    assert built(crm) == before


def test_a_choice_that_was_never_shown_is_not_saved(crm, owner, client_as):
    sent = {"table": "line", "trigger": "record_created", "action": "update_field", "field": "due"}

    assert client_as(owner).post(f"{crm.page}/rules/new", sent).status_code == 422
    assert len(built(crm)) == len(RULES)


def test_rules_are_added_changed_and_deleted_through_the_api(crm, api):
    added = api.post(f"{crm.api}/rules", RULES[0] | {"name": "Second"})
    url = f"{crm.api}/rules/{added.json()['key']}"
    secret = api.get(f"{url}/secret").json()
    moved = api.patch(url, {"action": hook("https://hooks.example/other")})

    assert added.json()["sentence"] == "When a Client is created, call hooks.example"
    assert moved.json()["action"]["url"] == "https://hooks.example/other"
    assert api.patch(url, {"enabled": False}).json()["enabled"] is False
    assert api.get(f"{url}/secret").json() == secret != api.post(f"{url}/secret").json()
    assert "“trigger.type”" in api.patch(url, {"trigger": {}}).json()["message"]
    assert (api.delete(url).status_code, api.get(url).status_code) == (204, 404)


def test_a_viewer_is_never_shown_a_webhook_s_address(crm, viewer, api_as, client_as):
    pages = [client_as(viewer).get(crm.page + path).text for path in ("", "/rules")]
    paths = ("", "/rules", f"/rules/{crm.keys[0]}", f"/rules/{crm.keys[0]}/secret")
    paths += ("/structure", "/structure/changes")

    assert "T0/secret" not in "".join(pages + [api_as(viewer).get(crm.api + p).text for p in paths])


def test_only_editors_change_rules_and_the_home_page(crm, viewer, outsider, api_as, client_as):
    one, before = f"rules/{crm.keys[0]}", built(crm)
    posts = ["home/new", "home/reset", "home/tiles/x", "rules/new", "rules/runs/1/again", one]
    posts += [f"{one}/{action}" for action in ("switch", "secret", "delete")]
    reads = ["rules", "tables/client/formula/preview", "tables/client/formula/roll-up"]
    calls = [
        ("post", p) for p in ("rules", f"{one}/secret", "home/tiles", "rule-runs/1/send-again")
    ]
    calls += [(verb, path) for verb in ("patch", "delete") for path in (one, "home/tiles/x")]
    calls += [("delete", "home"), ("get", f"{one}/secret")]

    for member, refused, read in ((viewer, 403, 200), (outsider, 404, 404)):
        client, api = client_as(member), api_as(member)
        assert {client.post(f"{crm.page}/{path}").status_code for path in posts} == {refused}
        assert {getattr(api, v)(f"{crm.api}/{p}").status_code for v, p in calls} == {refused}
        assert {client.get(f"{crm.page}/{path}").status_code for path in reads} == {read}
        assert {api.get(f"{crm.api}/{p}").status_code for p in ("home", one, "rule-runs")} == {read}
    assert {Client().get(f"{crm.page}/{path}").status_code for path in reads} == {302}
    assert built(crm) == before


def test_a_picked_roll_up_is_a_formula_that_can_be_tried(crm, owner, client_as, api):
    crm.invoice(crm.add("client", name="Ada"), 12)
    picks = {"from_how": "sum", "from_field": "total", "if_field": "status", "if_test": "is_not"}

    page = client_as(owner).get(f"{crm.page}/tables/client/formula/roll-up", picks)
    formula = page.context["picked"]
    tried = api.post(f"{crm.api}/objects/client/formula-preview", {"formula": formula}).json()

    assert formula == 'sum({Invoice.Total} where {Invoice.Status} <> "Draft")'
    assert (tried["type"], tried["results"][0]["value"]) == ("currency", "12.00")
