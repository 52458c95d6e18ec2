import pytest
from django.db import connection, transaction

from builder.records import samples
from builder.records.build import add_fields, add_to_workspace, build_workspace
from builder.records.loading import schema_of
from builder.records.models import StoredField, Workspace
from builder.records.plan import PlanObject
from builder.records.validation import parse_plan
from builder.records.workspaces import delete_workspace
from studio.accounts.tenancy import across_organisations
from studio.errors import Conflict, Forbidden, Invalid, NotFound
from tests.records.plans import (
    STAGES,
    Built,
    created,
    creates,
    field,
    formula,
    link,
    plan,
    rule,
    sales,
    table,
)

MESSAGING = ["whatsapp_number", "provider_id", "session_name", "source"]


def record_tables():
    return {n for n in connection.introspection.table_names() if n.startswith(("obj_", "rel_"))}


def names(table):
    return [field.name for field in table.fields]


def test_each_table_and_relation_to_many_is_a_real_table_with_an_organisation(owner):
    crm = Built(sales(), owner)

    wanted = {crm[slug].sql_name for slug in ("client", "deal", "task")}
    assert record_tables() == wanted | {crm["deal"].field("watchers").junction}
    with connection.cursor() as cursor:
        for name in record_tables() - {crm["task"].sql_name}:
            cursor.execute(f"SELECT DISTINCT organisation_id FROM {name}")
            assert cursor.fetchall() == [(owner.organisation_id,)]
        keys = connection.introspection.get_relations(cursor, crm["deal"].sql_name)
    assert keys[crm["deal"].field("client").column][:2] == ("id", crm["client"].sql_name)


def test_sample_rows_are_linked_and_calculated_but_set_off_no_rule(owner):
    data = sales()
    data["automations"].append(rule("Always", "Deal", created(), creates("Task")))
    crm = Built(data, owner)

    ada, grace = crm.all("client")
    [deal] = crm.all("deal")
    assert (deal.values["client"], deal.values["watchers"]) == (ada.id, [ada.id, grace.id])
    assert (deal.values["number"], float(deal.values["total"])) == (1, 0.3)
    assert crm.all("task") == []


def test_the_steps_name_each_table_and_kind_of_work(owner):
    steps = Built(sales(), owner).steps

    assert steps[0] == ("create_object", "Create the Client table")
    assert ("create_view", "Add a table view and a kanban to Deal") in steps
    assert ("create_relation", "Link Deal to Client") in steps
    assert ("seed_sample_data", "Add 2 sample rows to Client") in steps
    assert ("create_automation", "Turn on 2 rules for Deal") in steps
    assert steps[-1].tool == "create_folder"


def test_a_repeat_builds_nothing_and_another_plan_is_a_conflict(owner):
    first = build_workspace(parse_plan(sales()), actor=owner, creation_key="once")
    again = build_workspace(parse_plan(sales()), actor=owner, creation_key="once")

    assert (first.created, again.created, again.workspace) == (True, False, first.workspace)
    assert samples.count_samples(first.workspace) == 3
    with pytest.raises(Conflict, match="once"):
        build_workspace(parse_plan(plan(table("Other"))), actor=owner, creation_key="once")


def test_a_build_that_fails_at_the_end_leaves_nothing(owner, monkeypatch):
    monkeypatch.setattr(samples, "seed", lambda *_, **__: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        Built(sales(), owner)

    assert (Workspace.objects.count(), record_tables()) == (0, set())


def test_a_change_that_is_rolled_back_is_forgotten(owner):
    crm = Built(plan(table("Pet")), owner)

    with transaction.atomic():
        add_to_workspace(crm.workspace, parse_plan(plan(table("Ghost"))), actor=owner)
        crm.add("ghost", name="Boo")
        transaction.set_rollback(True)
    add_to_workspace(crm.workspace, parse_plan(plan(table("Vet"))), actor=owner)

    assert [table.name for table in schema_of(crm.workspace).tables] == ["Pet", "Vet"]
    assert crm.add("vet", name="Sam").title == "Sam"


def test_a_viewer_cannot_build(viewer):
    with pytest.raises(Forbidden):
        Built(sales(), viewer)


def test_a_contact_gains_a_title_and_messaging_fields_but_no_kanban(owner):
    lead = Built(plan(table("Lead", field("age", "number"), is_contact=True)), owner)["lead"]

    assert names(lead) == ["age", "name", *MESSAGING]
    assert lead.title.name == "name"
    assert [view.type for view in lead.views] == ["table"]


def test_added_fields_give_way_to_the_authors_own(owner):
    own = [field("name", "number"), field("Source", "long_text")]
    lead = Built(plan(table("Lead", *own, is_contact=True)), owner)["lead"]

    assert names(lead) == ["name", "Source", "title", *MESSAGING[:3]]
    assert lead.field("source").type == "long_text"


def test_the_kanban_prefers_the_status(owner):
    selects = [field(n, "select", options=STAGES) for n in ("estate", "payment_status", "stage")]
    job = Built(plan(table("Job", *selects)), owner)["job"]

    assert job.views[1].group_by.name == "stage"


def test_names_of_any_kind_stay_text(owner):
    odd = ['"; DROP TABLE x; --', "<b>100%s</b>", "العملاء", "客户", "🙂", "a}b\\", "id", "-"]
    fields = [field(name, "select", options=odd) for name in odd]
    numbers = [field("{x}", "number"), formula("twice", r"{{x\}} * 2")]
    rows = [{name: name for name in odd} | {"{x}": 2}]
    crm = Built(plan(*(table(name, *fields, *numbers, sample_rows=rows) for name in odd)), owner)

    tables = schema_of(crm.workspace).tables
    assert [each.name for each in tables] == odd
    for each in tables:
        slugs = [field.slug for field in each.fields]
        assert all(slug.isascii() and slug.isidentifier() for slug in (slugs[2], each.slug))
        [record] = crm.all(each.slug, sort=slugs[1], filters={slugs[0]: odd[0]}, search="%s")
        assert [record.values[slug] for slug in slugs[: len(odd)]] == odd
        assert record.values["twice"] == 4


def test_a_formula_is_stored_with_ids_so_a_rename_cannot_break_it(owner):
    crm = Built(sales(), owner)

    StoredField.objects.filter(name="price").update(name="unit price")
    add_to_workspace(crm.workspace, parse_plan(plan(table("Note"))), actor=owner)

    assert crm["deal"].field("total").formula == "{quantity} * {unit price}"
    assert crm.add("deal", quantity=2, price=4).values["total"] == 8


def test_more_tables_can_link_to_those_already_there(owner):
    crm = Built(sales(), owner)
    more = plan(
        table("Visit", field("title"), sample_rows=[{"title": "Intro", "client": "Grace"}]),
        links=[link("client", "Visit", "Client"), link("last_visit", "Client", "Visit")],
        rules=[rule("Welcome", "Client", created(), creates("Visit"))],
    )

    add_to_workspace(crm.workspace, parse_plan(more), actor=owner)

    newcomer = crm.add("client", name="Alan")
    assert [visit.values["client"] for visit in crm.all("visit")] == [2, newcomer.id]
    assert names(crm["client"]) == ["name", "email", "last_visit", *MESSAGING]


def test_a_clashing_table_is_refused(owner):
    crm = Built(sales(), owner)

    with pytest.raises(Invalid, match="already a table called “deal”"):
        add_to_workspace(crm.workspace, parse_plan(plan(table("deal"))), actor=owner)


def test_designing_a_table_again_keeps_its_fields_and_records(owner):
    crm = Built(plan(table("Job", field("name"), field("hours", "number"))), owner)
    crm.add("job", name="Roof", hours=4)
    design = table(
        "Job",
        field("hours", "text"),
        field("status", "select", options=STAGES),
        field("paid", "checkbox"),
        field("number", "serial_number"),
        formula("minutes", "{hours} * 60"),
        sample_rows=[{"name": "Fence", "hours": 1, "status": "New"}],
    )

    add_fields(crm.workspace, PlanObject.model_validate(design), actor=owner)

    roof, fence = crm.all("job")
    assert list(roof.values.values()) == ["Roof", 4, None, False, 1, 240]
    assert (fence.sample, fence.values["number"], fence.values["minutes"]) == (True, 2, 60)
    assert [view.type for view in crm["job"].views] == ["table", "kanban"]


def test_a_new_required_field_cannot_break_a_rule(owner):
    design = PlanObject.model_validate(table("Task", field("due", "date", required=True)))

    with pytest.raises(Invalid, match=r"“Thank”.*“due”"):
        add_fields(Built(sales(), owner).workspace, design, actor=owner)


def test_deleting_drops_the_tables_even_when_they_link_in_a_circle(owner):
    tables = [table(name, sample_rows=[{"name": "x", "a": "x", "b": "x"}]) for name in "ABC"]
    links = [link(target.lower(), source, target) for source in "ABC" for target in "AB"]
    crm = Built(plan(*tables, links=[*links, link("cs", "A", "C", "hasMany")]), owner)

    delete_workspace(crm.workspace, actor=owner)

    assert record_tables() == set()
    with pytest.raises(NotFound):
        schema_of(crm.workspace)


def test_deleting_an_organisation_drops_its_tables(owner):
    Built(sales(), owner)

    with across_organisations():
        type(owner.organisation).objects.get(pk=owner.organisation_id).delete()

    assert record_tables() == set()


def test_an_editor_deletes_only_a_workspace_that_they_made(owner, editor):
    theirs, mine = Built(sales(), owner).workspace, Built(sales(), editor).workspace

    delete_workspace(mine, actor=editor)

    with pytest.raises(Forbidden):
        delete_workspace(theirs, actor=editor)
    assert list(Workspace.objects.all()) == [theirs]
