"""Tests beside what happened when they were last run."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from builder.agents.models import Agent, SavedTest
from builder.agents.runtime.models import TestResult, TestRun
from builder.agents.runtime.testing import reports, runs
from builder.agents.shapes.cases import Case


@dataclass
class Row:
    title: str
    name: str  # Stays the same from one redraw to the next.
    case: Case | None = None
    test: SavedTest | None = None
    results: list[TestResult] = field(default_factory=list)

    @property
    def shown(self) -> TestResult | None:
        """Of several attempts, the worst is the one to read."""
        return min(
            self.results, key=lambda each: reports.WORST_FIRST.index(each.verdict), default=None
        )

    @property
    def passes(self) -> int:
        return sum(result.verdict == "passed" for result in self.results)


def board_of(agent: Agent, proposed: Sequence[Case] = ()) -> dict[str, Any]:
    """A proposed test has no result until that very test has been saved and run."""
    saved = {test.key: test for test in agent.tests.all()}
    latest = _latest_attempts(agent, saved.values())
    rows = {
        key: Row(str(test), key, test.case, test, latest.get(test.pk, []))
        for key, test in saved.items()
    }
    for case in proposed:
        test = saved.get(case.key)
        if test is None or (test.case != case and not test.by_hand):
            rows[case.key] = Row(case.title, case.key, case)
    run = agent.test_runs.first()
    return {"rows": list(rows.values()), "has_tests": bool(saved), **progress(run)}


def progress(run: TestRun | None) -> dict[str, Any]:
    """`mark` changes whenever there is something new to draw."""
    if run is None:
        return {"run": None, "mark": ""}
    played = list(run.results.values_list("verdict", flat=True))
    return {
        "run": run,
        "done": len(played),
        "verdicts": played + [""] * (run.total - len(played)),
        "mark": f"{run.pk}-{run.status}-{len(played)}",
    }


def rows_of(run: TestRun) -> list[Row]:
    rows: dict[int, Row] = {}
    tests = run.agent.tests.in_bulk()
    for result in run.results.all():
        row = Row(result.title, str(result.pk), test=tests.get(result.test_id))
        rows.setdefault(result.test_id, row).results.append(result)
    return list(rows.values())


def _latest_attempts(agent: Agent, tests: Iterable[SavedTest]) -> dict[int, list[TestResult]]:
    """Results from before a test was last changed say nothing about it."""
    latest = reports.latest_results(agent)
    recent = runs.runs_of(agent).defer("revision__content")
    by_id = recent.in_bulk({result.run_id for result in latest.values()})
    attempts = {}
    for test in tests:
        run = by_id.get(latest[test.pk].run_id) if test.pk in latest else None
        if run and [test.pk, test.content] in run.cases:
            attempts[test.pk] = [each for each in run.results.all() if each.test_id == test.pk]
    return attempts
