"""`sayso test-agent`: a test run in this process, for a terminal or a build server."""

import re
from pathlib import Path
from uuid import UUID
from xml.etree import ElementTree

from django.db import transaction
from django.db.models import Q

from builder.agents.models import Agent
from builder.agents.runtime.models import JobStatus, TestResult, TestRun
from builder.agents.runtime.testing.runs import create_run, run_tests
from studio.accounts.tenancy import across_organisations, acting_for
from studio.errors import Invalid, NotFound
from studio.text import quoted

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def run_from_terminal(agent: str, *, repeat: int, revision: int | None, junit: Path | None) -> int:
    """The exit code: 0 if every test passed, 1 if any did not, 2 if the run did not finish."""
    found = _find(agent)
    with acting_for(found.organisation):
        with transaction.atomic():
            locked = Agent.objects.select_for_update().get(pk=found.pk)
            run = create_run(locked, test_ids=None, repeat=repeat, revision=revision)
        print(
            f"Running {run.total} tests of {found.name}, revision {run.revision.revision}.",
            flush=True,
        )
        run_tests(str(run.pk))
        run.refresh_from_db()
        for result in run.results.all():
            print(f"{result.verdict:12} {result.title}", *result.failed_checks, sep="\n" + " " * 15)
        print(", ".join(f"{count} {verdict}" for verdict, count in run.counts.items()), run.error)
        if junit:
            junit.write_text(junit_xml(run), encoding="utf-8")
        if run.status != JobStatus.DONE:
            return 2
        return int(run.counts["passed"] < run.total)


def junit_xml(run: TestRun) -> str:
    counts, unfinished = run.counts, run.status != JobStatus.DONE
    suite = ElementTree.Element(
        "testsuite",
        name=f"{run.agent.name}, revision {run.revision.revision}",
        tests=str(sum(counts.values()) + unfinished),
        failures=str(counts["failed"]),
        errors=str(counts["inconclusive"] + unfinished),
    )
    for result in run.results.all():
        _add_case(suite, run, result)
    if unfinished:
        case = ElementTree.SubElement(suite, "testcase", classname=run.agent.name, name="The run")
        ElementTree.SubElement(case, "error", message=run.error or "It did not finish.")
    ElementTree.indent(suite)
    return NOT_IN_XML.sub(
        "", ElementTree.tostring(suite, encoding="utf-8", xml_declaration=True).decode()
    )


def _add_case(suite: ElementTree.Element, run: TestRun, result: TestResult) -> None:
    name = f"{result.title} ({result.attempt})" if run.repeat > 1 else result.title
    case = ElementTree.SubElement(suite, "testcase", classname=run.agent.name, name=name)
    if result.verdict != "passed":
        tag = "failure" if result.verdict == "failed" else "error"
        ElementTree.SubElement(case, tag, message=" ".join(result.failed_checks))
    said = [f"{line['speaker']}: {line['text']}" for line in result.transcript]
    ElementTree.SubElement(case, "system-out").text = "\n".join(said)


def _find(name_or_id: str) -> Agent:
    try:
        which = Q(pk=UUID(name_or_id))
    except ValueError:
        which = Q(name__iexact=name_or_id)
    with across_organisations():
        agents = list(Agent.objects.filter(which).select_related("organisation"))
    if not agents:
        raise NotFound(f"There is no agent with the name or id {quoted(name_or_id)}.")
    if len(agents) > 1:
        ids = ", ".join(str(agent.pk) for agent in agents)
        raise Invalid(f"Several agents are called {quoted(name_or_id)}. Give an id: {ids}.")
    return agents[0]
