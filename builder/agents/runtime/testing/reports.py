"""What test runs say about an agent."""

from collections.abc import Iterable
from dataclasses import dataclass

from builder.agents.access import access_draft
from builder.agents.models import Agent
from builder.agents.runtime.models import TestResult
from builder.agents.shapes.procedures import Procedure

WORST_FIRST = ("failed", "inconclusive", "passed")
RECENT_RESULTS = 2_000


@dataclass(frozen=True)
class Change:
    test_id: int
    title: str
    before: str | None  # None: it was not run on that revision.
    after: str | None


def latest_results(agent: Agent, revision: int | None = None) -> dict[int, TestResult]:
    """For each test, its worst attempt in the last run that played it."""
    results = TestResult.objects.filter(run__agent=agent).select_related("run__revision")
    if revision is not None:
        results = results.filter(run__revision=access_draft(agent, revision))
    recent = results.defer("run__cases", "run__revision__content").order_by("-pk")
    latest: dict[int, TestResult] = {}
    for result in recent[:RECENT_RESULTS]:
        kept = latest.setdefault(result.test_id, result)
        if kept.run_id == result.run_id:
            latest[result.test_id] = _worst([kept, result])
    return latest


def compare(agent: Agent, before: int, after: int) -> list[Change]:
    old, new = latest_results(agent, before), latest_results(agent, after)
    return [
        Change(test_id, result.title, _verdict(old.get(test_id)), _verdict(new.get(test_id)))
        for test_id, result in sorted((old | new).items())
    ]


def unreached(agent: Agent) -> list[Procedure]:
    """By where each test really went on this revision; before it has run, by what it is for."""
    results = latest_results(agent, agent.revision)
    procedures = agent.draft.config.procedures
    toolless = {one.key for one in procedures if not any(step.tool for step in one.steps)}
    reached: set[str | None] = set()
    for test in agent.tests.all():
        result, meant_for = results.get(test.pk), test.case.procedure
        reached.update(result.reached if result else [meant_for])
        if result and result.verdict == "passed" and meant_for in toolless:
            reached.add(meant_for)  # Without a tool, nothing marks its passage.
    return [procedure for procedure in procedures if procedure.key not in reached]


def fix_request(result: TestResult) -> str:
    """A failure in words, for the designer."""
    lines = [f"The test “{result.title}” did not pass.", *result.failed_checks, "What was said:"]
    lines += [f"{said['speaker'].capitalize()}: {said['text']}" for said in result.transcript]
    return "\n".join(lines)


def _worst(results: Iterable[TestResult]) -> TestResult:
    return min(results, key=lambda result: WORST_FIRST.index(result.verdict))


def _verdict(result: TestResult | None) -> str | None:
    return result.verdict if result else None
