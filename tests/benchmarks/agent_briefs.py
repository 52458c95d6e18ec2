"""Designs each brief of a batch with the configured engine, and prints scores and costs.

    python -m tests.benchmarks.agent_briefs BATCH [--show] [PART_OF_AN_ID ...]

The expectations are model-labelled. Every question is answered with "I'm not sure yet".
"""

import argparse
import json
import os
import re
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import django

HERE = Path(__file__).parent
POLICIES = HERE.parent / "agents" / "planning" / "policies"


class Quiet:
    def note(self, text): ...

    def show(self, overview): ...


def design_for(case, model):
    """The overview, and the questions that came before it."""
    from builder.agents import planning
    from studio.questions import Answered

    references = [
        planning.Reference(name=name, text=(POLICIES / name).read_text(encoding="utf-8"))
        for name in case.get("references", [])
    ]
    brief = planning.Brief(type=case["type"], text=case["brief"], references=references)
    while form := planning.next_form(model, brief, planning.Research()):
        brief.answers += [
            Answered(question=q, chosen=[], text="", unsure=True) for q in form.questions
        ]
        brief.rounds += 1
    overview = planning.design(model, brief, planning.Research(), Quiet())
    return overview, [answer.question for answer in brief.answers]


def letters(text):
    return re.sub(r"[^\w$£€%]+", "", text.casefold())


def marks(case, overview, questions):
    """Each expectation's measure, whether it was met, and what it was."""
    from builder.agents.shapes.tools import Tool, ToolContract
    from builder.agents.tools.samples import check_examples
    from builder.agents.validation import overview_problems

    problems = overview_problems(overview, case["type"])
    for tool in overview.tools:
        contract = tool.model_dump(include=set(ToolContract.model_fields))
        problems += check_examples(Tool(**contract, connection=tool.sample))
    yield "valid", bool(overview.tests) and not problems, problems
    yield "asks when needed", bool(questions) != case["sufficient"], [q.id for q in questions]
    kept = letters(overview.model_dump_json(exclude={"tests"}))
    for fact in case["facts"]:
        yield "facts", letters(fact) in kept, fact
    names = [procedure.name for procedure in overview.procedures]
    for job in case["jobs"]:
        yield "jobs", any(re.search(job, name, re.IGNORECASE) for name in names), job
    if case["jobs"]:
        wanted = "|".join([*case["jobs"], "question"])
        extra = [name for name in names if not re.search(wanted, name, re.IGNORECASE)]
        yield "no other jobs", not extra, extra
    if "protected" in case:
        guarded = any(tool.requires_verification for tool in overview.tools)
        yield "protected", guarded == case["protected"], guarded
        limits = [p.maximum for tool in overview.tools for p in tool.parameters if p.maximum]
        yield "limits", set(limits) == {case.get("maximum"), case.get("most")} - {None}, limits
    yield from setting_marks(case, overview)


def setting_marks(case, overview):
    settings = overview.capabilities
    if case["type"] in ("voice", "chat"):
        yield "handoff", bool(settings.handoff) == case.get("handoff", True), settings.handoff
    if "languages" in case:
        way = settings.translation.incoming
        yield "languages", [way.source, way.target] == case["languages"], way
    if "nodes" in case:
        found = {node.type for node in overview.nodes}
        yield "nodes", found == set(case["nodes"]), found
        yield "schedule", settings.trigger.schedule == case.get("schedule", ""), settings.trigger


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("batch", type=int)
    parser.add_argument("only", nargs="*")
    parser.add_argument("--show", action="store_true", help="print each overview")
    options = parser.parse_intermixed_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    os.environ.setdefault("SAYSO_DATA", tempfile.mkdtemp())
    django.setup()
    from studio.engines import registry

    scores, costs = defaultdict(list), []
    for line in (HERE / f"agent_briefs_{options.batch}.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        if options.only and not any(part in case["id"] for part in options.only):
            continue
        model, started = registry.open_session(registry.configured()), time.monotonic()
        overview, questions = design_for(case, model)
        costs.append((time.monotonic() - started, model.usage.calls, model.usage.output_tokens))
        if options.show:
            print(overview.model_dump_json(indent=1, exclude_defaults=True))
        for measure, met, what in marks(case, overview, questions):
            scores[measure].append(met)
            if not met:
                print(f"{case['id']}: {measure}: {what}", flush=True)
    print("; ".join(f"{measure} {sum(met)}/{len(met)}" for measure, met in scores.items()))
    seconds, calls, written = map(statistics.median, zip(*costs, strict=True))
    print(f"Medians: {seconds:.0f} s, {calls:.0f} calls, {written:.0f} tokens written")


if __name__ == "__main__":
    main()
