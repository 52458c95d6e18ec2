from datetime import date

from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from builder.records.plan import Plan
from builder.workspaces.sharing.dates import with_current_dates
from builder.workspaces.sharing.examples import nearest_examples


def test_the_planner_gets_the_nearest_starter_with_its_guide(db):
    best, *others = nearest_examples("I run a dental practice and we keep missing recalls")
    assert (best.slug, best.near, len(others)) == ("clinic", True, 2)
    assert best.guide.questions
    assert set(best.guide.core) <= {table.name for table in best.plan.objects}


def test_a_far_brief_still_gets_examples_but_none_is_near(db):
    assert [example.near for example in nearest_examples("moons of Jupiter", 2)] == [False, False]
    assert nearest_examples("  ") == []


def test_a_shared_template_is_an_example_with_no_advice(published):
    [best] = nearest_examples("We fly zeppelins", limit=1)
    assert (best.slug, best.guide.model_fields_set) == (published.slug, {"samples_dated"})


def test_changing_an_example_does_not_change_the_next(db):
    nearest_examples("dental")[0].plan.objects.clear()
    assert nearest_examples("dental")[0].plan.objects


@given(st.dates(date(2000, 1, 1), date(2100, 1, 1)))
def test_sample_dates_move_to_today_and_keep_their_time(day):
    fields = [{"name": kind, "type": kind} for kind in ("text", "date", "datetime")]
    row = {"text": str(day), "date": str(day), "DateTime": f"{day}T09:30"}
    table = {"name": "Visit", "fields": fields, "sample_rows": [row]}
    plan = Plan.model_validate({"template_name": "Visits", "objects": [table]})

    [moved] = with_current_dates(plan, day).objects[0].sample_rows
    today = timezone.localdate()
    assert moved == {"text": str(day), "date": str(today), "DateTime": f"{today}T09:30"}
