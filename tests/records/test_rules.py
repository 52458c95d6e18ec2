from datetime import timedelta

import pytest

from builder.records import history, limits, rules, writing
from builder.records.loading import schema_of
from builder.records.region import Region
from builder.records.rules import log
from builder.records.validation import parse_plan
from tests.records.plans import (
    STAGES,
    Built,
    becomes,
    changes,
    created,
    creates,
    field,
    formula,
    link,
    plan,
    rule,
    sales,
    sets,
    table,
)


def sales_with(owner, *automations):
    return Built(sales() | {"automations": list(automations)}, owner)


def outcomes(crm):
    return [run.outcome for run in reversed(log.runs_of(crm.workspace))]


def test_a_rule_fires_once_on_a_real_change(owner):
    crm = Built(sales(), owner)
    deal = crm.add("deal", stage="New")

    crm.edit(deal, stage="Qualified")
    won = crm.edit(deal, stage="Won")
    crm.edit(deal, stage="Won", title="Still won")

    assert (won.record.values["note"], won.notices) == ("Send the invoice", [])
    assert [(t.title, t.values["deal"]) for t in crm.all("task")] == [("Say thanks", deal.id)]
    assert outcomes(crm) == ["done", "done"]


def test_a_record_that_starts_with_a_value_has_become_it_but_has_not_changed(owner):
    crm = sales_with(
        owner,
        rule("Thank", "Deal", becomes("stage", "Won"), creates("Task")),
        rule("Warn", "Deal", changes("price"), creates("Task")),
    )

    crm.add("deal", stage="New")
    crm.add("deal", stage="Won", price=5)

    assert crm.titles("task") == ["Thank"]


def test_a_box_that_starts_empty_has_not_been_unticked(owner):
    chase = rule("Chase", "Bill", becomes("paid", "false"), sets("name", "Chase it"))
    crm = Built(plan(table("Bill", field("paid", "checkbox")), rules=[chase]), owner)

    assert crm.add("bill", name="Rent", paid=False).title == "Rent"


def test_rules_set_off_other_rules_also_through_a_calculation(owner):
    crm = sales_with(
        owner,
        rule("Start", "Deal", created(), sets("quantity", "2")),
        rule("Qualify", "Deal", changes("total"), sets("stage", "Qualified")),
    )

    deal = crm.add("deal", price=5)

    assert (deal.values["total"], deal.values["stage"]) == (10, "Qualified")
    assert history.history_of(deal, actor=owner)[0].who == "The rule “Qualify”"


def test_a_loop_of_updates_is_cut_and_reported(owner):
    crm = sales_with(
        owner,
        rule("Ping", "Deal", becomes("stage", "Won"), sets("stage", "Lost")),
        rule("Pong", "Deal", becomes("stage", "Lost"), sets("stage", "Won")),
    )

    written = crm.edit(crm.add("deal"), stage="Won", title="Kept")

    assert written.record.title == "Kept"
    [notice] = written.notices
    assert "“Ping” → “Pong” → “Ping”" in notice
    assert outcomes(crm) == ["done", "done", "cut"]


def test_a_rule_that_settles_is_not_a_loop(owner):
    crm = sales_with(owner, rule("Fix", "Deal", changes("note"), sets("note", "Fixed")))

    written = crm.edit(crm.add("deal"), note="Other")

    assert (written.record.values["note"], written.notices) == ("Fixed", [])


def test_rules_that_multiply_records_are_bounded(owner):
    breeders = [rule(f"Rule {n}", "Task", created(), creates("Task")) for n in range(20)]
    crm = sales_with(owner, *breeders)

    written = writing.create_record(crm["task"], {}, actor=owner)

    assert len(crm.all("task", limit=500)) <= limits.MAX_RULE_RUNS + 1
    assert 0 < len(written.notices) <= limits.MAX_RULES


def test_a_rule_that_fails_is_reported_and_the_edit_is_kept(owner):
    crm = sales_with(
        owner,
        rule("Bulk", "Deal", changes("price"), sets("quantity", "999999999")),
        rule("Note", "Deal", changes("price"), sets("note", "Repriced")),
    )

    written = crm.edit(crm.add("deal"), price=10**9)

    values = written.record.values
    assert (values["price"], values["quantity"], values["note"]) == (10**9, None, "Repriced")
    assert "“Bulk” could not run" in written.notices[0]
    assert outcomes(crm) == ["failed", "done"]


def test_a_created_record_is_ready_to_work_on(owner):
    status = field("status", "select", options=STAGES, required=True)
    data = plan(
        table("Patient"),
        table("Visit"),
        table("Recall", status, field("due", "date"), formula("twice", "2")),
        links=[link("patient", "Visit", "Patient"), link("for", "Recall", "Patient")],
        rules=[rule("Call back", "Visit", created(), creates("Recall", "due", "today + 180"))],
    )
    crm = Built(data, owner)
    patient = crm.add("patient")

    crm.add("visit", patient=patient.id)

    due = Region().today() + timedelta(180)
    [recall] = crm.all("recall")
    assert list(recall.values.values()) == ["New", due, 2, "Call back", patient.id]


def test_a_date_typed_in_the_same_save_wins_over_today(owner):
    bill = table("Bill", field("stage", "select", options=STAGES), field("won_on", "date"))
    stamp = rule("Stamp", "Bill", becomes("stage", "Won"), sets("won_on", "today"))
    crm = Built(plan(bill, rules=[stamp]), owner)

    stamped = crm.edit(crm.add("bill"), stage="Won").record
    typed = crm.edit(crm.add("bill"), stage="Won", won_on="2020-01-02").record

    assert stamped.values["won_on"] == Region().today()
    assert str(typed.values["won_on"]) == "2020-01-02"


def test_a_link_the_other_way_round_is_used_when_it_is_the_only_one(owner):
    data = plan(
        table("Project"),
        table("Task"),
        links=[link("tasks", "Project", "Task", "hasMany")],
        rules=[rule("Kick off", "Project", created(), creates("Task"))],
    )
    crm = Built(data, owner)
    old = crm.add("task")

    project = crm.add("project", tasks=[old.id])

    assert project.values["tasks"] == [task.id for task in crm.all("task")] == [1, 2]


@pytest.mark.parametrize(
    ("table", "trigger", "action", "when", "then"),
    [
        ("Order", created(), creates("User"), "When an Order is created", "create a User"),
        ("Deal", changes("price"), sets("note", ""), "When a Deal’s Price changes", "clear Note"),
        ("Deal", becomes(None, None), sets(None, None), "When a Deal’s … becomes …", "set … to …"),
    ],
)
def test_a_rule_is_put_into_words_even_when_unfinished(table, trigger, action, when, then):
    parsed = parse_plan(sales() | {"automations": [rule("Rule", table, trigger, action)]})

    assert rules.describe(parsed.automations[0], parsed) == (when, then)


@pytest.mark.parametrize(
    ("type", "value", "then"),
    [
        ("date", "today + 180", "set It to 180 days later"),
        ("date", "today-1", "set It to 1 day earlier"),
        ("date", "today", "set It to that day"),
        ("datetime", "now", "set It to that moment"),
        ("text", "today", "set It to “today”"),
        ("percent", "20", "set It to 20%"),
        ("currency", "9.50", "set It to 9.50"),
        ("checkbox", "false", "untick It"),
    ],
)
def test_a_rules_value_is_worded_for_its_type(type, value, then):
    bill = table("Bill", field("paid", "checkbox"), field("it", type))
    settle = rule("Settle", "Bill", becomes("paid", "true"), sets("it", value))
    parsed = parse_plan(plan(bill, rules=[settle]))

    assert rules.describe(parsed.automations[0], parsed) == ("When a Bill’s Paid is ticked", then)


def test_a_built_rule_reads_as_it_did_in_the_plan(owner):
    parsed = parse_plan(sales())

    built = [rules.wording(each) for each in schema_of(Built(sales(), owner).workspace).rules]

    assert built == [rules.describe(each, parsed) for each in parsed.automations]
    assert built[1] == (
        "When a Deal’s Stage becomes Won",
        "create a Task with Title set to “Say thanks”",
    )
