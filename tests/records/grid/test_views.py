import pytest

from builder.records import saved_views, snapshot
from builder.records.changes.actions import change_workspace
from builder.records.loading import schema_of
from studio.errors import Conflict, Invalid
from tests.records.grid.asking import condition, every
from tests.records.plans import Built

WON = {
    "name": "Won",
    "where": every(condition("stage", "is", "Won")),
    "sort": "-price",
    "columns": [
        {"field": "price", "width": 200, "total": "max"},
        {"field": "note", "hidden": True},
    ],
}


def test_a_view_keeps_its_filter_sort_and_columns_also_as_a_plan(crm, owner):
    view = saved_views.create_view(crm["deal"], WON, actor=owner)
    copy = Built(snapshot.structure_of(crm.workspace, schema_of(crm.workspace)).model_dump(), owner)

    described = saved_views.describe(view)
    assert (described["where"], described["sort"]) == (WON["where"], "-price")
    assert [field.slug for field in saved_views.shown_fields(view)][:3] == [
        "title",
        "price",
        "client",
    ]
    assert saved_views.describe(copy["deal"].views[-1]) | {"id": view.id} == described


def test_renaming_a_field_breaks_no_view(crm, owner):
    before = saved_views.describe(saved_views.create_view(crm["deal"], WON, actor=owner))
    plan = snapshot.structure_of(crm.workspace, schema_of(crm.workspace))
    next(field for field in plan.objects[1].fields if field.name == "stage").name = "Progress"

    change_workspace(crm.workspace, plan, actor=owner)

    assert saved_views.describe(crm["deal"].views[-1]) == before


def test_a_kanban_shows_only_what_its_filter_matches(crm, client, owner):
    crm.add("deal", stage="Won", price=50)
    where = every(condition("price", "gt", "1"))
    view = saved_views.create_view(crm["deal"], {"type": "kanban", "where": where}, actor=owner)

    page = client.get(f"/workspaces/{crm.workspace.pk}/tables/deal", {"view": view.id})

    assert page.context["count"] == 1


def test_a_view_that_cannot_work_is_refused(crm, owner):
    for sent, words in [
        ({"type": "calendar"}, "needs a date field"),
        ({"type": "gallery"}, "not a table, a kanban or a calendar"),
        ({"where": every(condition("stage", "is", "Gone"))}, "not one of the options"),
        ({"sort": "watchers"}, "cannot be sorted"),
        ({"columns": [{"field": "note", "total": "sum"}]}, "filled, empty"),
        ({"columns": [{"field": "note", "width": 5}]}, "pixels"),
        ({"columns": [{"width": 100}]}, "required"),
    ]:
        with pytest.raises(Invalid, match=words):
            saved_views.create_view(crm["deal"], sent, actor=owner)


def test_the_last_table_view_stays(crm, owner):
    table, kanban = crm["deal"].views

    saved_views.delete_view(kanban, actor=owner)
    with pytest.raises(Conflict):
        saved_views.delete_view(table, actor=owner)
    assert [view.id for view in crm["deal"].views] == [table.id]
