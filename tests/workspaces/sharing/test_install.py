import pytest

from builder.records import build as builder
from builder.records.models import Workspace
from catalog.actions.submit import withdraw
from catalog.models import Template
from studio.errors import Invalid
from tests.catalog.helpers import TEMPLATES, build, install, records, zeppelins


def names(parts):
    return [part["name"] for part in parts]


def land(api, workspace_id, table):
    url = f"/api/v1/workspaces/{workspace_id}/objects/{table}/records"
    flight = api.post(url, {"values": {"title": "Real", "fare": "5"}}).json()
    return api.patch(f"{url}/{flight['id']}", {"values": {"stage": "Landed"}}).json()["values"]


def test_an_install_is_a_working_copy_in_the_installers_organisation(
    published, outsider, api_as, api
):
    theirs = api_as(outsider)
    copy = install(theirs, published.slug).json()
    assert (copy["template_name"], copy["category"]) == ("Zeppelin tours", "Aviation")
    flights = records(theirs, copy["id"], "flight")
    assert [float(flight["values"]["return_fare"]) for flight in flights] == [180, 240]
    assert land(theirs, copy["id"], "flight")["note"] == "Safe"
    assert api.get(f"/api/v1/workspaces/{copy['id']}").status_code == 404


def test_a_second_workspace_gets_a_name_of_its_own_and_may_skip_the_samples(published, api):
    copy = install(api, published.slug, samples=False).json()
    assert copy["template_name"] == "Zeppelin tours 2"
    assert records(api, copy["id"], "flight") == []
    assert install(api, published.slug, name="Mine").json()["template_name"] == "Mine"


@pytest.mark.parametrize("into_existing", [False, True])
def test_a_repeat_installs_nothing_more(published, workspace, owner, api, into_existing):
    options = {"creation_key": "once", "workspace_id": workspace.pk if into_existing else None}
    first = install(api, published.slug, **options)
    withdraw(published, actor=owner)
    again = install(api, published.slug, **options)
    assert (first.status_code, again.status_code) == (201, 200)
    assert again.json() == first.json()
    assert Template.objects.get(pk=published.pk).install_count == 1


def test_a_key_cannot_be_used_for_another_install_but_is_each_organisations_own(
    api, outsider, api_as
):
    install(api, "clinic", creation_key="once")
    assert install(api, "stays", creation_key="once").status_code == 409
    assert install(api, "clinic", creation_key="once", samples=False).status_code == 409
    assert install(api_as(outsider), "stays", creation_key="once").status_code == 201


def test_clashing_tables_are_numbered_and_keep_their_own_links_and_rules(published, workspace, api):
    foreseen = api.get(f"{TEMPLATES}/{published.slug}/clashes?workspace_id={workspace.pk}").json()
    both = install(api, published.slug, workspace_id=workspace.pk).json()
    added = names(both["objects"])[3:]
    assert added == ["Passenger 2", "Flight 2", "Chore 2"]
    assert added == [clash["suggested_name"] for clash in foreseen["clashes"]]
    assert both["relations"][1]["target_object"] == "Passenger 2"
    land(api, workspace.pk, "flight_2")
    assert [len(records(api, workspace.pk, table)) for table in ("chore", "chore_2")] == [0, 1]


def test_a_reused_table_keeps_its_records_and_gains_what_it_lacks(published, owner, api):
    fields = [{"name": "code", "type": "text"}, {"name": "passenger", "type": "text"}]
    own = {"name": "flight", "fields": fields, "sample_rows": [{"code": "Mine"}]}
    workspace = build(owner, {"template_name": "Own", "objects": [own]})

    merged = install(api, published.slug, workspace_id=workspace.pk, reuse=["Flight"]).json()
    assert names(merged["objects"]) == ["flight", "Passenger", "Chore"]
    gained = merged["objects"][0]["fields"][2:]
    assert names(gained) == ["stage", "fare", "return_fare", "note", "last_chore"]
    assert not any(field["required"] for field in gained)
    assert names(merged["relations"]) == ["passenger_2"]
    [mine] = records(api, workspace.pk, "flight")
    url = f"/api/v1/workspaces/{workspace.pk}/objects/flight/records/{mine['id']}"
    values = api.patch(url, {"values": {"stage": "Landed"}}).json()["values"]
    assert (values["code"], values["note"]) == ("Mine", "Safe")


def test_reusing_every_table_of_the_same_template_adds_nothing(published, workspace, api):
    before = api.get(f"/api/v1/workspaces/{workspace.pk}").json()
    reuse = names(before["objects"])
    assert install(api, published.slug, workspace_id=workspace.pk, reuse=reuse).json() == before


def test_samples_do_not_link_to_the_records_of_a_reused_table(published, workspace, api):
    options = {"reuse": ["Passenger"], "rename": {"flight": "Charter"}}
    install(api, published.slug, workspace_id=workspace.pk, **options)
    charters = records(api, workspace.pk, "charter")
    assert [charter["values"]["passenger"] for charter in charters] == [None, None]
    assert len(records(api, workspace.pk, "passenger")) == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rename": {"Flight": "passenger"}}, "two tables called “passenger”"),
        ({"rename": {"Flight": "Trip", "Chore": "trip"}}, "two tables called “trip”"),
        ({"rename": {"Hangar": "Shed"}}, "no table “Hangar”"),
        ({"rename": {"Flight": "x" * 101}}, "limit is 100"),
        ({"rename": {"Flight": "Trip"}, "reuse": ["Flight"]}, "both renamed and reused"),
        ({"name": "New"}, "not both"),
        ({"workspace_id": None, "reuse": ["Flight"]}, "send workspace_id"),
        ({"workspace_id": "nonsense"}, "workspace_id"),
        ({"creation_key": ""}, "creation_key"),
    ],
)
def test_choices_that_cannot_work_are_refused(published, workspace, api, options, cause):
    refused = install(api, published.slug, **{"workspace_id": workspace.pk} | options)
    assert (refused.status_code, cause in refused.json()["message"]) == (400, True)
    assert workspace.tables.count() == 3


def test_a_rule_that_does_not_fit_a_reused_table_undoes_the_whole_install(published, owner, api):
    stage = {"name": "stage", "type": "select", "options": ["Up", "Down"]}
    plan = {"template_name": "Own", "objects": [{"name": "Flight", "fields": [stage]}]}
    workspace = build(owner, plan)
    before = api.get(f"/api/v1/workspaces/{workspace.pk}").json()

    options = {"workspace_id": workspace.pk, "creation_key": "again"}
    refused = install(api, published.slug, reuse=["Flight"], **options)
    assert (refused.status_code, "Note the landing" in refused.json()["message"]) == (400, True)
    assert api.get(f"/api/v1/workspaces/{workspace.pk}").json() == before
    assert install(api, published.slug, **options).status_code == 201


def test_a_failed_install_leaves_no_workspace_and_is_not_counted(api, monkeypatch):
    def fail(*args, **kwargs):
        raise Invalid("No room.")

    monkeypatch.setattr(builder.samples, "seed", fail)
    assert install(api, "clinic").status_code == 400
    assert not Workspace.objects.exists()
    assert Template.objects.get(slug="clinic").install_count == 0


def test_a_limit_that_would_be_passed_is_foreseen(published, owner, api):
    plan = zeppelins()
    plan["automations"] = [plan["automations"][0] | {"name": f"Rule {n}"} for n in range(19)]
    workspace = build(owner, plan)
    foreseen = api.get(f"{TEMPLATES}/{published.slug}/clashes?workspace_id={workspace.pk}").json()
    refused = install(api, published.slug, workspace_id=workspace.pk).json()
    assert foreseen["problems"] == [refused["message"]]
    assert "21 rules" in refused["message"]


def test_nobody_installs_into_another_organisations_workspace(workspace, outsider, api_as):
    api = api_as(outsider)
    assert install(api, "clinic", workspace_id=workspace.pk).status_code == 404
    assert api.get(f"{TEMPLATES}/clinic/clashes?workspace_id={workspace.pk}").status_code == 404
