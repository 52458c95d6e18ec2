import json
import random

import pytest

from builder.records import bulk, erasing, history, reading, restoring, trash, writing
from builder.records.models import Change, RuleRun, StoredField, TrashedRecord
from builder.records.saving import new_version
from studio.errors import Forbidden
from tests.records.plans import Built, created, field, formula, link, plan, rule, sets, table

CLINIC = plan(
    table(
        "Patient",
        field("name"),
        field("email", "email"),
        field("seen", "checkbox"),
        formula("spent", "sum({Visit.fee})"),
        is_contact=True,
    ),
    table(
        "Visit",
        field("title"),
        field("number", "serial_number"),
        field("fee", "currency"),
        field("kind", "select", options=["Check", "Filling"]),
        formula("write_to", "{patient.email}"),
    ),
    links=[
        link("patient", "Visit", "Patient"),
        link("present", "Visit", "Patient", "hasMany"),
        link("parent", "Patient", "Patient"),
    ],
    rules=[rule("Welcome", "Patient", created(), sets("seen", "true"))],
)


@pytest.fixture
def clinic(owner):
    return Built(CLINIC, owner)


def everything(clinic):
    return [(r.id, r.values, r.created_at) for t in ("patient", "visit") for r in clinic.all(t)]


def restore(clinic, **which):
    chosen = trash.in_trash(clinic.workspace).filter(**which)
    return restoring.restore(clinic.workspace, chosen, actor=clinic.actor)


def test_deleting_then_restoring_in_any_order_is_the_identity(clinic, owner):
    dice = random.Random(3)
    for number in range(4):
        clinic.add(
            "patient", name=f"P{number}", email=f"p{number}@example.com", parent=number or None
        )
    for number in range(4):
        patients = dice.sample(range(1, 5), 3)
        clinic.add("visit", fee=number + 1, patient=patients[0], present=patients[1:])
    before = everything(clinic)
    groups = [(slug, ids) for slug in ("patient", "visit") for ids in ([1, 2], [3], [4])]

    for _ in range(6):
        deletions = [
            bulk.delete_many(clinic[slug], ids, actor=owner).id
            for slug, ids in dice.sample(groups, dice.randrange(2, 7))
        ]
        assert everything(clinic) != before
        for deletion in dice.sample(deletions, len(deletions)):
            restore(clinic, deletion=deletion)
        assert everything(clinic) == before
    assert not TrashedRecord.objects.exists()


def test_a_link_that_was_given_another_record_meanwhile_keeps_it(clinic, owner):
    ada, bo = clinic.add("patient", name="Ada"), clinic.add("patient", name="Bo")
    visit = clinic.add("visit", patient=ada.id)
    writing.delete_record(ada.table, ada.id, actor=owner)
    clinic.edit(visit, patient=bo.id)

    restore(clinic)

    assert clinic.all("visit")[0].values["patient"] == bo.id
    assert [entry.event for entry in history.history_of(ada, actor=owner)][:2] == [
        "restored",
        "deleted",
    ]


def test_a_value_that_no_longer_fits_is_named_when_its_record_comes_back(clinic, owner):
    ids = [clinic.add("visit", title=kind, kind=kind).id for kind in ("Check", "Filling")]
    bulk.delete_many(clinic["visit"], ids, actor=owner)
    StoredField.objects.filter(slug="kind").update(options=["Check"])
    new_version(clinic.workspace)

    [notice] = restore(clinic).notices

    assert notice.startswith("“Filling” is back without its Kind")
    assert [visit.values["kind"] for visit in clinic.all("visit")] == ["Check", None]


@pytest.mark.parametrize("from_the_trash", [False, True])
def test_erasing_leaves_no_trace_in_any_history(clinic, owner, from_the_trash):
    ada = clinic.add("patient", name="Ada Byron", email="ada@old.example")
    other = clinic.add("patient", name="Bo")
    visit = clinic.add("visit", title="Call ADA BYRON", patient=ada.id, present=[ada.id, other.id])
    clinic.edit(ada, name="Ada King", email="ada@new.example")
    clinic.edit(visit, title="Done", fee=5)
    moved = clinic.add("visit", title="For Ada King", patient=ada.id)
    clinic.edit(moved, title="For Bo", patient=other.id)
    if from_the_trash:
        writing.delete_record(ada.table, ada.id, actor=owner)

    erasing.erase(ada.table, ada.id, actor=owner)

    kept = json.dumps(list(Change.objects.values_list("before", "after"))).lower()
    assert "ada" not in kept
    assert "call [erased]" in kept
    assert "ada" not in str(everything(clinic)).lower()
    assert "deleted" not in str(history.history_of(visit, actor=owner))
    assert list(RuleRun.objects.values_list("record_id", flat=True)) == [other.id]
    assert not TrashedRecord.objects.exists()
    assert reading.get_record(visit.table, visit.id).values["present"] == [other.id]


def test_an_editor_deletes_and_restores_but_does_not_destroy(clinic, editor):
    ada = clinic.add("patient", name="Ada")
    writing.delete_record(ada.table, ada.id, actor=editor)
    trashed = trash.in_trash(clinic.workspace)

    with pytest.raises(Forbidden):
        erasing.purge(clinic.workspace, trashed, actor=editor)
    with pytest.raises(Forbidden):
        erasing.erase(ada.table, ada.id, actor=editor)
    assert len(restoring.restore(clinic.workspace, trashed, actor=editor).records) == 1


def test_the_trash_lists_a_deletion_once_and_finds_a_record_in_it(clinic, client, owner):
    ids = [clinic.add("patient", name=name).id for name in ("Ada", "Bo", "Cy")]
    bulk.delete_many(clinic["patient"], ids, actor=owner)
    url = f"/workspaces/{clinic.workspace.pk}/trash/records"

    assert "and 2 more" in client.get(url).text
    [(bo, others)] = client.get(url, {"search": "bo"}).context["deletions"]
    client.post(f"{url}/restore", {"item": bo.pk})
    client.post(f"{url}/purge", {"all": "yes"})

    assert (others, clinic.titles("patient")) == (0, ["Bo"])
    assert set(Change.objects.values_list("record_id", flat=True)) == {bo.record_id}
    assert client.post(f"{url}/restore", {"item": bo.pk}).status_code == 404
