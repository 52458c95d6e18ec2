"""Plans each brief in briefs.jsonl with the configured engine, and prints scores and times.

    python -m tests.benchmarks.briefs [--show] [PART_OF_AN_ID ...]

The expectations are model-labelled. Every question is answered with "I'm not sure yet".
"""

import argparse
import json
import os
import re
import statistics
import tempfile
import time
import unicodedata
from collections import defaultdict
from pathlib import Path

import django

BRIEFS = Path(__file__).with_suffix(".jsonl")


class Quiet:
    def note(self, text): ...

    def start(self, step_id, tool, label): ...

    def finish(self, step_id, ok=True): ...


def plan_for(text, model):
    from builder.workspaces import planning
    from studio.questions import Answered

    brief = planning.Brief(text=text)
    while form := planning.next_questions(model, brief, Quiet()):
        brief.answers += [
            Answered(question=q, chosen=[], text="", unsure=True) for q in form.questions
        ]
        brief.rounds += 1
    outline = planning.propose_outline(model, brief, Quiet())
    return brief, planning.design_details(model, brief, outline, Quiet())


def forms(name):
    word = re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", name).casefold())
    return {word, word + "s", word + "es", word.removesuffix("y") + "ies"}


def marks(case, plan):
    """Each expectation's measure, whether it was met, and what it was."""
    found = {
        names[0]: [t for t in plan.objects if any(forms(t.name) & forms(name) for name in names)]
        for names in case["tables"]
    }
    for name, tables in found.items():
        yield "tables", bool(tables), name
    if case["exact"]:
        yield "unpadded", len(plan.objects) == len(found), [table.name for table in plan.objects]
    for owner, fields in case["fields"].items():
        for name, wanted in fields.items():
            ours = (field for table in found[owner] for field in table.fields)
            types = {f.type for f in ours if forms(name) & (forms(f.name) | forms(f.label))}
            yield "fields", bool(types & set(wanted)), f"{owner}.{name} is {types or 'missing'}"
    links = [{link.source_object, link.target_object} for link in plan.relations]
    links += [{t.name, field.source_object} for t in plan.objects for field in t.fields]
    for one, other in case["links"]:
        linked = any({a.name, b.name} in links for a in found[one] for b in found[other])
        yield "links", linked, f"{one} to {other}"
    for name in case["contacts"]:
        yield "contacts", any(table.is_contact for table in found[name]), name
    if "rules" in case:
        yield "rules", len(plan.automations) == case["rules"], len(plan.automations)


def show(brief, proposal):
    plan = proposal.plan
    for answer in brief.answers:
        print("  ?", answer.question.prompt, [option.label for option in answer.question.options])
    print(f"  {plan.template_name}")
    for table in plan.objects:
        print(f"  {table.name}{' (contact)' * table.is_contact}: {table.description}")
        print(
            "    ",
            "; ".join(
                f"{f.label} {f.type} {f.formula or '/'.join(f.options)}".strip()
                for f in table.fields
            ),
        )
        for row in table.sample_rows[:3]:
            print("      ", " | ".join(map(str, row.values())))
    print(
        "  ",
        "; ".join(
            f"{r.source_object}.{r.label} {r.relation_type} {r.target_object}"
            for r in plan.relations
        ),
    )
    for line in [*(rule.name for rule in plan.automations), *proposal.notices]:
        print("  *", line)


def run(open_session, only, *, verbose=False):
    results, seconds = defaultdict(list), []
    for case in map(json.loads, BRIEFS.read_text(encoding="utf-8").splitlines()):
        if only and not any(part in case["id"] for part in only):
            continue
        model, started = open_session(), time.monotonic()
        brief, proposal = plan_for(case["brief"], model)
        seconds.append(time.monotonic() - started)
        usage = model.usage
        print(
            f"{case['id']}: {seconds[-1]:.0f} s, {usage.calls} calls, "
            f"{usage.output_tokens} tokens written",
            flush=True,
        )
        for measure, met, what in marks(case, proposal.plan):
            results[measure].append(met)
            if not met:
                print(f"  MISSED {measure}: {what}")
        if verbose:
            show(brief, proposal)
    print(", ".join(f"{measure} {sum(met)}/{len(met)}" for measure, met in results.items()))
    print(f"median {statistics.median(seconds):.0f} s, longest {max(seconds):.0f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*")
    parser.add_argument("--show", action="store_true", help="print each plan")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SAYSO_DATA=folder, DJANGO_SETTINGS_MODULE="config.settings")
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        from django.core.management import call_command

        from studio.engines import registry

        call_command("migrate", verbosity=0)
        run(
            lambda: registry.open_session(registry.configured()), options.only, verbose=options.show
        )


if __name__ == "__main__":
    main()
