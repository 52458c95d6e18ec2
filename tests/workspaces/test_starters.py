"""Every starter template builds, its rules fire, and its guide can be relied on by the planner."""

import json
import re
from collections import Counter
from datetime import timedelta
from pathlib import Path

import pytest

import builder.workspaces
from builder.records.build import build_workspace
from builder.records.loading import schema_of
from builder.records.names import find
from builder.records.plan import Plan
from builder.records.reading import get_record, list_records, titles
from builder.records.region import Region
from builder.records.validation import plan_problems
from builder.records.writing import create_record, update_record
from builder.workspaces.sharing.guide import Guide
from studio.questions import QuestionForm

FILES = sorted((Path(builder.workspaces.__file__).parent / "starters").glob("*.json"))
PLACEHOLDER = re.compile(r"\{([^}:]+)(?::plural)?\}")


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.fixture(params=FILES, ids=lambda path: path.stem)
def starter(request):
    return read(request.param)


@pytest.fixture
def plan(starter):
    return Plan.model_validate(starter["plan"])


@pytest.fixture
def guide(starter):
    return Guide.model_validate(starter["guide"])


def fields_by_path(plan):
    return {f"{table.name}.{field.name}": field for table in plan.objects for field in table.fields}


def links_in(plan):
    """Pairs of a table and a table that it links to."""
    picked = {(t.name, f.source_object) for t in plan.objects for f in t.fields if f.source_object}
    return picked | {(link.source_object, link.target_object) for link in plan.relations}


def hang_together(names, links):
    reached = {min(names)}
    for _ in names:
        reached |= {end for link in links if reached & set(link) for end in link if end in names}
    return reached == names


def test_the_gallery_starts_with_at_least_twenty_distinct_templates():
    starters = [read(path) for path in FILES]

    assert len({starter["name"] for starter in starters}) == len(starters) >= 20
    assert [starter["slug"] for starter in starters] == [path.stem for path in FILES]
    assert min(Counter(starter["category"] for starter in starters).values()) > 1


def test_a_trade_points_to_one_starter():
    trades = Counter(trade for path in FILES for trade in read(path)["guide"]["trades"])

    assert [trade for trade, count in trades.items() if count > 1] == []


def test_a_starter_is_a_valid_plan_with_described_tables_and_samples(plan):
    assert plan_problems(plan) == []
    assert 3 <= len(plan.objects) <= 6
    assert 2 <= len(plan.automations) <= 4
    for table in plan.objects:
        title = table.fields[0]
        assert table.description
        assert title.type == "text"
        assert 3 <= len({row[title.name] for row in table.sample_rows}) == len(table.sample_rows)


def test_sample_contact_details_reach_nobody(plan):
    reserved = {
        "email": r"[\w.]+@example\.com",
        "phone": r"\+447700900\d{3}",
        "url": r"https://\w+\.example\.com(/.*)?",
    }
    for table in plan.objects:
        for field in (field for field in table.fields if field.type in reserved):
            for value in filter(None, (row.get(field.name) for row in table.sample_rows)):
                assert re.fullmatch(reserved[field.type], value)


def test_a_starter_builds_with_every_sample_and_its_rules_fire(plan, owner):
    schema = schema_of(build_workspace(plan, actor=owner, creation_key="starter").workspace)

    for table in plan.objects:
        assert_samples_are_kept(find(schema.tables, table.name), table.sample_rows)
    for rule in plan.automations:
        assert_rule_fires(rule, schema, owner)


def assert_samples_are_kept(table, rows):
    records = list_records(table).records
    assert [record.title for record in records] == [row[table.title.name] for row in rows]
    for record, row in zip(records, rows, strict=True):
        for name, given in row.items():
            field = find(table.fields, name)
            kept = record.values[field.slug]
            assert kept is not None
            if field.target:
                linked = titles(field.target, kept if field.many else [kept]).values()
                assert set(linked) == set(given if field.many else [given])
    for field in table.calculations:
        assert any(record.values[field.slug] is not None for record in records), field.name


def assert_rule_fires(rule, schema, actor):
    table = find(schema.tables, rule.object)
    record = set_off(rule, table, actor)
    if rule.action.type == "create_record":
        target = find(schema.tables, rule.action.target_object)
        back = next(field for field in target.links if field.target is table)
        made = list_records(target, filters={back.slug: str(record.id)}).records
        [written] = [each for each in made if each.title in (rule.name, rule.action.value)]
    else:
        written = get_record(table, record.id)
    field = find(written.table.fields, rule.action.field)
    value = field.to_json(written.values[field.slug])
    if field.type in ("date", "datetime"):
        days = int(rule.action.value.partition("+")[2] or 0)
        due = Region.of(actor.organisation).today() + timedelta(days)
        assert value.startswith(due.isoformat()), rule.name
    else:
        assert value == rule.action.value, rule.name


def set_off(rule, table, actor):
    """Do what the rule waits for to a new record, and return that record."""
    values = {table.title.slug: rule.name}
    if rule.trigger.type == "record_created":
        return create_record(table, values, actor=actor).record
    watched = find(table.fields, rule.trigger.field)
    wanted = rule.trigger.to_value or watched.kind.sample
    if watched.options:
        values[watched.slug] = next(option for option in watched.options if option != wanted)
    record = create_record(table, values, actor=actor).record
    assert update_record(table, record.id, {watched.slug: wanted}, actor=actor).notices == []
    return record


def test_a_guide_names_only_what_exists(plan, guide):
    tables, fields = {table.name for table in plan.objects}, fields_by_path(plan)

    assert guide.samples_dated
    assert 12 <= len(guide.trades) <= 25
    assert 6 <= len(guide.problems) <= 10
    assert set(guide.core) <= tables == set(guide.also_called)
    assert set(guide.trade_words) <= set(guide.trades)
    assert {name for words in guide.trade_words.values() for name in words} <= tables
    assert set(guide.specific) <= set(fields)


def test_a_trades_words_never_give_two_tables_one_name(plan, guide):
    for trade, words in guide.trade_words.items():
        names = {words.get(table.name, table.name).casefold() for table in plan.objects}
        assert len(names) == len(plan.objects), trade


def test_the_core_tables_work_alone(plan, guide):
    core = set(guide.core)

    assert 3 <= len(core) <= 4
    assert hang_together(core, links_in(plan))
    assert any(
        {rule.object, rule.action.target_object or rule.object} <= core for rule in plan.automations
    )


def test_every_question_can_be_asked_and_can_change_the_plan(plan, guide):
    tables = {table.name for table in plan.objects}
    selects = {path for path, field in fields_by_path(plan).items() if field.options}
    QuestionForm(title="Interview", questions=[each.model_dump() for each in guide.questions])

    assert 3 <= len(guide.questions) <= 4
    for question in guide.questions:
        wording = " ".join([question.prompt, *(option.label for option in question.options)])
        outcomes = {tuple(option.tables) for option in question.options}
        assert set(PLACEHOLDER.findall(wording)) <= tables
        assert question.fills in tables | selects if question.fills else len(outcomes) > 1


def test_the_answers_can_reach_every_table_beyond_the_core(plan, guide):
    core = set(guide.core)
    choices = [set(option.tables) for each in guide.questions for option in each.options]

    assert set().union(*choices) == {table.name for table in plan.objects} - core
    assert all(hang_together(core | choice, links_in(plan)) for choice in choices)


def test_rewriting_options_for_another_trade_breaks_no_rule(plan, guide):
    rewritten = {*guide.specific, *(question.fills for question in guide.questions)}

    for rule in plan.automations:
        assert f"{rule.object}.{rule.trigger.field}" not in rewritten
        if rule.action.type != "create_record":
            assert f"{rule.object}.{rule.action.field}" not in rewritten
