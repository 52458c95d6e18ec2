import pytest

from builder.records import display, history, reading, writing
from builder.records.models import Change
from builder.records.signals import records_changed
from builder.records.values import InvalidValues
from studio.errors import Forbidden, NotFound
from tests.records.plans import Built, sales


@pytest.fixture
def crm(owner):
    return Built(sales(), owner)


def test_every_bad_field_is_reported_and_nothing_is_written(crm):
    with pytest.raises(InvalidValues) as refusal:
        crm.add("deal", title="Fine", stage="Nope", client=99, watchers=[1, 98], total=1, ghost=1)

    assert list(refusal.value.details) == ["stage", "client", "watchers", "total", "ghost"]
    assert crm.titles("deal") == ["First"]
    assert crm.add("deal").values["number"] == 2


def test_a_required_field_must_be_given_and_cannot_be_cleared(crm):
    with pytest.raises(InvalidValues, match="Name: This field is required"):
        crm.add("client")
    with pytest.raises(InvalidValues, match="required"):
        crm.edit(crm.all("client")[0], name="  ")


def test_an_edit_changes_only_what_is_sent(crm):
    stale = crm.add("deal", title="Roof", quantity=2, price=5, watchers=[1])
    crm.edit(stale, note="Urgent")

    crm.edit(stale, quantity=3, watchers=[2])

    values = reading.get_record(crm["deal"], stale.id).values
    assert [values[s] for s in ("title", "note", "total", "watchers")] == [
        "Roof",
        "Urgent",
        15,
        [2],
    ]


def test_deleting_a_record_clears_the_links_to_it(crm, owner):
    ada, grace = crm.all("client")

    writing.delete_record(crm["client"], ada.id, actor=owner)

    [deal] = crm.all("deal")
    assert (deal.values["client"], deal.values["watchers"]) == (None, [grace.id])
    assert "Ada" in Change.objects.get(event="deleted").before.values()


def test_a_record_that_loses_a_link_to_a_deletion_says_so(crm, editor):
    [before] = crm.all("deal")

    writing.delete_record(crm["client"], before.values["client"], actor=editor)

    [deal] = crm.all("deal")
    entries = history.history_of(deal, actor=editor)
    assert [(entry.who, *entry.changes[0][1:]) for entry in entries] == [
        ("editor@example.com", "Ada (deleted), Grace", "Grace"),
        ("editor@example.com", "Ada (deleted)", ""),
    ]
    assert deal.sample and deal.updated_at > before.updated_at


def test_history_tells_who_changed_what(crm, owner, editor):
    deal = crm.add("deal", title="Roof", client=1)
    writing.update_record(deal.table, deal.id, {"client": 2, "price": "5"}, actor=editor)
    crm.edit(deal, title="Roof")

    edit, creation = history.history_of(deal, actor=owner)

    assert (edit.who, creation.who) == ("editor@example.com", display.owner_of(deal))
    changes = [(field.name, before, after) for field, before, after in edit.changes]
    assert changes == [("price", "", "$5.00"), ("client", "Ada", "Grace")]


def test_changes_are_announced_after_the_commit(crm, django_capture_on_commit_callbacks):
    heard = []

    def listen(table_id, record_ids, event, **more):
        heard.append((table_id, record_ids, event))

    records_changed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        task = crm.add("task", deal=1)
        writing.delete_record(crm["deal"], 1, actor=crm.actor)
        assert heard == []
    records_changed.disconnect(listen)

    assert heard == [
        (task.table.id, [task.id], "created"),
        (task.table.id, [task.id], "updated"),
        (crm["deal"].id, [1], "deleted"),
    ]


def test_the_write_path_checks_access_itself(crm, viewer, outsider):
    for actor, refusal in ((viewer, Forbidden), (outsider, NotFound)):
        with pytest.raises(refusal):
            writing.create_record(crm["task"], {}, actor=actor)
        with pytest.raises(refusal):
            writing.update_record(crm["deal"], 1, {"title": "Mine"}, actor=actor)
        with pytest.raises(refusal):
            writing.delete_record(crm["deal"], 1, actor=actor)
