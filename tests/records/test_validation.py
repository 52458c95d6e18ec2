import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from builder.records import limits
from builder.records.fields import FIELD_TYPES
from builder.records.snapshot import plan_of
from builder.records.validation import check_plan, parse_plan, plan_problems
from studio.errors import Invalid
from tests.records.plans import (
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

DEAL = ("objects", 1)
TOTAL = (*DEAL, "fields", 5)
SAMPLE = (*DEAL, "sample_rows", 0)
RULE = ("automations", 0)


def problems(data):
    return plan_problems(parse_plan(data))


def changed(path, value):
    data = place = sales()
    for step in path[:-1]:
        place = place[step]
    place[path[-1]] = value
    return data


def test_a_good_plan_and_an_outline_have_no_problems():
    assert problems(sales()) == []
    assert problems(plan(table("A"), table("B"), links=[link("b", "A", "B")])) == []


@pytest.mark.parametrize(
    ("path", "key", "value", "said"),
    [
        (("objects", 2), "description", "a\x00", "U+0000"),
        (("objects", 0, "fields", 1), "type", "ghost", "“ghost” is not a type"),
        (("objects", 0, "fields", 1), "options", ["a"], "has options"),
        (("objects", 0, "fields", 1), "formula", "1", "Only a calculation"),
        (("objects", 0, "fields", 1), "label", "two\nlines", "one line"),
        (("objects", 0, "fields", 1), "label", "x" * 101, "the limit is 100"),
        ((*DEAL, "fields", 2), "options", [], "at least one option"),
        ((*DEAL, "fields", 2), "options", ["Won", "won "], "“won ” is there twice"),
        (TOTAL, "formula", "{ghost} * 2", "no field “ghost”"),
        (TOTAL, "formula", "{total} + 1", "depends on itself"),
        (TOTAL, "formula", "{note} + 1", "“note” holds neither"),
        (TOTAL, "formula", None, "cannot be empty"),
        (("relations", 0), "target_object", "ghost", "no table “ghost”"),
        (("relations", 0), "relation_type", "ghost", "“ghost” is neither"),
        (("relations", 1), "name", "Title", "already has a field or link"),
        (RULE, "object", "ghost", "no table “ghost”"),
        (RULE, "trigger", {"type": "ghost"}, "“ghost” is not a trigger"),
        (RULE, "trigger", becomes("stage", "ghost"), "“ghost” is not one of the options"),
        (RULE, "trigger", becomes("note", "x"), "not a single choice"),
        (RULE, "trigger", becomes("stage", None), "Choose the value"),
        (RULE, "trigger", changes(None), "Choose a field"),
        (RULE, "action", sets("ghost", "x"), "no field “ghost”"),
        (RULE, "action", sets("quantity", "many"), "“many” is not a number"),
        (RULE, "action", sets("total", "1"), "filled in automatically"),
        (RULE, "action", sets("client", "1"), "is a link"),
        (RULE, "action", sets("note", None), "Give a value"),
        (RULE, "action", sets("note", "x" * 501), "the limit is 500"),
        (RULE, "action", creates("ghost"), "no table “ghost”"),
    ],
)
def test_one_mistake_is_one_problem_with_its_place_and_cause(path, key, value, said):
    [problem] = problems(changed((*path, key), value))

    assert problem.path == path
    assert said in problem.message


@pytest.mark.parametrize(
    ("key", "value", "said"),
    [
        ("ghost", "x", "no field “ghost”"),
        ("stage", "ghost", "“ghost” is not one of"),
        ("client", "Nobody", "no sample row called “Nobody”"),
        ("client", ["Ada", "Grace"], "links to one record"),
        ("number", 7, "filled in automatically"),
    ],
)
def test_a_bad_sample_value_is_reported_at_its_cell(key, value, said):
    [problem] = problems(changed((*SAMPLE, key), value))

    assert problem.path == (*SAMPLE, key)
    assert said in problem.message


def test_a_sample_whose_calculation_overflows_is_a_problem():
    [problem] = problems(changed((*SAMPLE, "price"), "99999999999999"))

    assert problem.path == (*SAMPLE, "total")


def test_a_rule_that_could_never_create_its_record_is_a_problem():
    data = changed(("objects", 2, "fields"), [field("title"), field("due", "date", required=True)])

    [problem] = problems(data)

    assert "“Thank”" in problem.message
    assert "“due”" in problem.message


def test_every_problem_is_reported_at_once():
    data = changed((*TOTAL, "formula"), "{ghost}")
    data["template_name"] = " "
    data["objects"].append(table("DEAL"))

    with pytest.raises(Invalid) as refusal:
        check_plan(parse_plan(data))

    paths = [each["path"] for each in refusal.value.details]
    assert paths == [["template_name"], ["objects", 3], list(TOTAL)]


@pytest.mark.parametrize(
    ("limit", "make"),
    [
        (limits.MAX_OBJECTS, lambda ns: plan(*map(table, ns))),
        (limits.MAX_FIELDS, lambda ns: plan(table("A", *map(field, ns)))),
        (limits.MAX_OPTIONS, lambda ns: plan(table("A", field("a", "select", options=ns)))),
        (limits.MAX_RELATIONS, lambda ns: plan(table("A"), links=[link(n, "A", "A") for n in ns])),
        (limits.MAX_SAMPLE_ROWS, lambda ns: plan(table("A", sample_rows=[{} for _ in ns]))),
        (limits.MAX_VIEWS, lambda ns: plan(table("A", views=[{"type": "table"} for _ in ns]))),
        (
            limits.MAX_RULES,
            lambda ns: plan(table("A"), rules=[rule(n, "A", created(), creates("A")) for n in ns]),
        ),
    ],
)
def test_a_plan_at_a_limit_builds_and_one_past_it_is_refused(owner, limit, make):
    names = [f"n{number}" for number in range(limit + 1)]

    [problem] = problems(make(names))
    built = Built(make(names[1:]), owner)

    assert f"the limit is {limit}" in problem.message
    assert built.all("a" if limit != limits.MAX_OBJECTS else "n1", search="a b c") == []


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ([], "“plan” should be a JSON object"),
        ({"objects": []}, "“plan.template_name” is missing"),
        (plan(table("A", {"name": "a"})), r"“plan.objects\[0\].fields\[0\].type” is missing"),
        (plan(table("A", sample_rows=[{"a": {}}])), r"sample_rows\[0\].a” should be text, a"),
    ],
)
def test_a_wrong_shape_is_refused_by_place(data, said):
    with pytest.raises(Invalid, match=said):
        parse_plan(data)


def test_null_means_absent_and_a_rule_value_may_be_a_number():
    data = changed((*RULE, "action"), sets("quantity", 5)) | {"description": None}

    assert parse_plan(data).automations[0].action.value == "5"


TABLES, NAMES = st.sampled_from(["A", "b", "جدول"]), st.sampled_from(["name", "x", "Y", "source"])
VALUES = st.sampled_from([None, "", "New", "3", 2.5, True, "2026-03-14", "today", ["New"], " a "])
FIELDS = st.one_of(
    st.builds(field, NAMES, st.sampled_from(list(FIELD_TYPES))),
    st.builds(field, NAMES, st.sampled_from(["select", "multi_select"]), options=st.just(["New"])),
    st.builds(field, NAMES, st.just("smart_catalog"), source_object=TABLES),
    st.builds(formula, NAMES, st.sampled_from(["{x} * 2", "{y} - {x}", "today()", "1 / {x}"])),
)


@st.composite
def plans(draw):
    rows = st.lists(st.dictionaries(NAMES, VALUES), max_size=3)
    tables = [
        table(name, *draw(st.lists(FIELDS, max_size=4)), sample_rows=draw(rows), is_contact=contact)
        for name, contact in draw(st.dictionaries(TABLES, st.booleans(), min_size=1)).items()
    ]
    links = st.builds(link, NAMES, TABLES, TABLES, st.sampled_from(["belongsTo", "hasMany"]))
    triggers = st.builds(created) | st.builds(changes, NAMES)
    actions = st.builds(sets, NAMES, st.sampled_from(["New", "3", ""])) | st.builds(creates, TABLES)
    rules = st.builds(rule, st.just("Rule"), TABLES, triggers, actions)
    return plan(
        *tables, links=draw(st.lists(links, max_size=3)), rules=draw(st.lists(rules, max_size=3))
    )


def without_keys(data):
    if isinstance(data, dict):
        return {name: without_keys(value) for name, value in data.items() if name != "key"}
    return [without_keys(each) for each in data] if isinstance(data, list) else data


@settings(max_examples=30, suppress_health_check=list(HealthCheck))
@given(plans())
def test_a_plan_without_its_problems_builds_and_its_snapshot_builds_the_same(owner, data):
    while found := problems(data):
        *path, last = found[-1].path
        place = data
        for step in path:
            place = place[step]
        del place[last]

    snapshot = plan_of(Built(data, owner).workspace).model_dump()

    again = plan_of(Built(snapshot, owner).workspace).model_dump()
    assert without_keys(again) == without_keys(snapshot)
