import pytest

from builder.records.samples import count_samples, remove_samples
from builder.records.snapshot import plan_of
from tests.records.plans import Built, sales


@pytest.fixture
def crm(owner):
    return Built(sales(), owner)


def test_removing_samples_keeps_edited_ones_and_clears_links(crm, owner):
    ada, grace = crm.all("client")
    crm.edit(grace, name="Grace Hopper")
    crm.edit(ada, name="Ada")
    crm.add("deal", title="Real", client=ada.id, watchers=[ada.id, grace.id])

    assert count_samples(crm.workspace) == remove_samples(crm.workspace, actor=owner) == 2

    [deal] = crm.all("deal")
    assert crm.titles("client") == ["Grace Hopper"]
    assert (deal.title, deal.values["client"], deal.values["watchers"]) == (
        "Real",
        None,
        [grace.id],
    )
    assert count_samples(crm.workspace) == 0


def test_a_snapshot_builds_the_same_samples_links_and_rules(crm, owner):
    copy = Built(plan_of(crm.workspace).model_dump(), owner)

    for slug in ("client", "deal"):
        assert [r.values for r in copy.all(slug)] == [r.values for r in crm.all(slug)]
    assert [view.type for view in copy["client"].views] == ["table"]
    assert copy.edit(copy.add("deal"), stage="Won").record.values["note"] == "Send the invoice"


def test_no_real_record_is_in_a_snapshot(crm):
    crm.add("client", name="Private Person")
    crm.edit(crm.all("client")[0], name="Private Edit")

    plan = plan_of(crm.workspace)

    assert "Private" not in plan.model_dump_json()
    assert plan.objects[0].sample_rows == [{"name": "Grace"}]
    [deal] = plan.objects[1].sample_rows
    assert (deal.get("client"), deal["watchers"]) == (None, ["Grace"])
