"""Whatever is typed as a formula gives a value or a refusal."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from builder.records.formulas import calculations, syntax
from builder.records.formulas.functions import FUNCTIONS, OTHER_NAMES
from builder.records.formulas.preview import preview
from builder.records.region import Region
from studio.errors import Invalid
from tests.fuzzing.effort import effort
from tests.records.plans import Built, field, link, plan, table

TYPES = ["text", "number", "currency", "percent", "date", "datetime", "checkbox", "email"]
NAMES = [*TYPES, "stage", "boss", "boss.number", "boss.date", "boss.boss.text", "nothing"]
MANY = ["Part", *(f"Part.{type}" for type in TYPES), "spares", "spares.currency"]
NUMBERS = ["0", "1", "2", "0.5", "12", "365", "2958465", "9" * 12, "9" * 70, "0." + "0" * 70 + "1"]
TEXTS = [
    '""',
    '"Won"',
    '"2024-02-29"',
    '"9999-12-31"',
    '"0001-01-01"',
    '"days"',
    '"months"',
    '"1e9"',
]
SIGNS = ["+", "-", "*", "/", "&", "=", "<>", "<", ">=", "and", "or"]

LEAVES = st.one_of(
    st.sampled_from(NAMES).map(syntax.braced),
    st.sampled_from([*NUMBERS, *TEXTS, "true", "20%", "today()"]),
    st.sampled_from(TYPES).map(syntax.braced),
    st.text(max_size=4).map(syntax.in_quotes),
)


def grown(inner):
    def call(function):
        operands = st.lists(inner, min_size=function.fewest, max_size=min(function.most, 4))
        return operands.map(lambda each: f"{function.name}({', '.join(each)})")

    rolled = st.sampled_from(["sum", "count", "min", "max", "average", "list", *OTHER_NAMES])
    many = st.sampled_from(MANY).map(syntax.braced)
    return st.one_of(
        st.sampled_from(list(FUNCTIONS.values())).flatmap(call),
        st.builds("({} {} {})".format, inner, st.sampled_from(SIGNS), inner),
        st.builds("{}{}".format, st.sampled_from(["-", "not "]), inner),
        st.builds("{}({})".format, rolled, many),
        st.builds("{}({} where {} > {})".format, rolled, many, many, inner),
    )


@st.composite
def formulas(draw):
    text = draw(st.recursive(LEAVES, grown, max_leaves=6))
    if draw(st.integers(0, 4)):
        return text
    place, slip = (
        draw(st.integers(0, len(text))),
        draw(st.text(max_size=2) | st.sampled_from("(){}\\\"'.,%")),
    )
    return text[:place] + slip * draw(st.sampled_from([1, 1, 300])) + text[place + 1 :]


@pytest.fixture
def jobs(owner):
    """A table with an empty record, an ordinary one, and one at the edges of its types."""

    def columns():
        return [*(field(type, type) for type in TYPES), field("stage", "select", options=["Won"])]

    links = [link("boss", "Job", "Job"), link("job", "Part", "Job")]
    links.append(link("spares", "Job", "Part", "hasMany"))
    built = Built(plan(table("Job", *columns()), table("Part", *columns()), links=links), owner)
    usual = ["Ada", 3, "0.10", 20, "2024-01-31", "2024-03-31T01:30Z", True, "ada@example.com"]
    edges = ["İß😀", -999_999_999, 999_999_999, 0, "2200-12-31", "1900-01-01T00:00Z", False, None]
    job = built.add("job")
    for row in (usual, edges):
        values = dict(zip(TYPES, row, strict=True))
        job = built.add("job", boss=job.id, **values)
        built.edit(job, spares=[built.add("part", job=job.id, **values).id])
    return built["job"]


@effort(60)
@given(text=formulas())
def test_any_formula_is_computed_or_refused(jobs, organisation, text):
    with suppress(Invalid):
        shown = preview(jobs, text, Region.of(organisation))
        try:
            stored = calculations.stored_form(text, jobs)
            again = preview(jobs, calculations.with_names(stored, jobs), Region.of(organisation))
        except Invalid as refusal:
            pytest.fail(f"It was accepted, and is refused once stored: {refusal}")
        assert again == shown
