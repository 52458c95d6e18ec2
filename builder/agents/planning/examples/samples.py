"""A sample tool: its scenarios, its fallback and their examples."""

import re

from builder.agents.planning.examples import outcomes
from builder.agents.planning.examples.values import REFUSED, UNKNOWN, example_for
from builder.agents.planning.language.meaning import spoken
from builder.agents.shapes.overview import Overview
from builder.agents.shapes.tools import Outcome, Sample, ToolContract


def sample_for(tool: ToolContract, overview: Overview) -> Sample:
    reference = next(
        (one.name for one in tool.parameters if one.type == "reference" and one.required), None
    )
    example = example_for(tool, overview)
    if reference is None:
        result = outcomes.made(tool) if tool.changes_something else outcomes.found(tool)
        kept = {"status": "confirmed"} if "reference" in result else {}
        always = Outcome(
            name=result.get("status", "found").capitalize(),
            result=result,
            example=example,
            remember=kept,
        )
        return Sample(fallback=always, guide="Any details will do.")
    record = spoken(re.sub(r"_?(number|id|code|reference)$", "", reference)) or "record"
    subject = f"{record} {{{reference}}}"
    result, kept = (
        outcomes.changed(tool, subject, overview)
        if tool.changes_something
        else (outcomes.looked_up(tool, subject, overview), {})
    )
    scenarios = [
        Outcome(
            name=result.get("status", "found").capitalize(),
            when={reference: example[reference]},
            result=result,
            example=example,
            remember=kept,
        )
    ]
    if second := outcomes.second_case(tool, subject, overview):
        name, ok, result = second
        other = example_for(tool, overview, REFUSED)
        scenarios.append(
            Outcome(
                name=name, when={reference: other[reference]}, ok=ok, result=result, example=other
            )
        )
    missing = Outcome(
        name="Not found",
        ok=False,
        result={
            "status": "not found",
            "message": f"I could not find {subject}. Please check the number.",
        },
        example=example_for(tool, overview, UNKNOWN),
    )
    tries = " ".join(f"{one.example[reference]}: {one.name.lower()}." for one in scenarios)
    return Sample(
        scenarios=scenarios,
        fallback=missing,
        guide=f"{tries} Any other {spoken(reference)} is not found.",
    )


def refresh_samples(overview: Overview, before: Overview | None = None) -> None:
    """A sample that someone else wrote is left as it is."""
    earlier = {tool.name: tool for tool in before.tools} if before else {}
    for tool in overview.tools:
        old = earlier.get(tool.name)
        ours = tool.sample is None or (before and old and old.sample == sample_for(old, before))
        reshaped = old is not None and example_for(old, overview) != example_for(tool, overview)
        if tool.source != "sample":
            tool.sample = None
        elif ours or reshaped:
            tool.sample = sample_for(tool, overview)
