"""What Sayso says in a business design. Each reply is worded from what was really saved."""

from collections.abc import Collection, Sequence

from builder.agents.design.replies import bullets
from builder.agents.difference import differences
from builder.workspaces.difference import plan_difference
from sketch.business.memory import Blueprint
from sketch.business.reading.clauses import Part
from sketch.difference import describe
from studio.text import counted, listed, quoted

NOUNS: dict[Part, str] = {"tables": "workspace", "page": "page", "agent": "assistant"}
NOT_UNDERSTOOD = (
    "I could not tell what to change, so the plan is as it was. Name the part, as in “add a table "
    "for suppliers”, “make the page green” or “the assistant should never give a discount”."
)


def going_public(blueprint: Blueprint) -> str:
    if blueprint.has_page and blueprint.outline:
        what = "the page goes public, with the assistant on it: anyone with its link can use both"
    elif blueprint.has_page:
        what = "the page goes public: anyone with its link can read it and send its form"
    elif blueprint.outline:
        what = "the assistant goes public: anyone with its link can chat with it"
    else:
        return "Nothing goes public."
    return f"When you approve, {what}. Your tables stay private."


def proposal(blueprint: Blueprint, left_out: Sequence[str]) -> str:
    tables = counted(len(blueprint.proposal.plan.objects), "table")
    parts = [
        tables,
        *(["a page"] * blueprint.has_page),
        *(["an assistant"] * bool(blueprint.outline)),
    ]
    lands = f"What visitors send lands in {quoted(blueprint.intake.name)}. " * (len(parts) > 1)
    private = f"I took this for background, and kept it from visitors:{bullets(left_out)}"
    return _paragraphs(
        f"I suggest {listed(parts)}. {lands}Tell me what to change in any of it.",
        private if left_out and len(parts) > 1 else "",
        passed_on(blueprint.outline.passed_on if blueprint.outline else []),
        f"Nothing is built yet. {going_public(blueprint)}",
    )


def passed_on(jobs: Collection[str]) -> str:
    if not jobs:
        return ""
    return (
        f"The assistant cannot do {listed(quoted(job) for job in jobs)} by itself yet, so it takes "
        "a message for you. Once it is built, you can give it a tool for that."
    )


def revision(before: Blueprint, after: Blueprint, remarks: Sequence[str]) -> str:
    lines = [f"Tables: {one}" for one in plan_difference(before.proposal.plan, after.proposal.plan)]
    if words := describe(before.sketch.content, after.sketch.content):
        lines.append(f"{'Page' if after.has_page else 'Facts'}: {words}")
    was, now = before.inbox(), after.inbox()
    labels = [[field.label for field, _ in inbox.asked] for inbox in (was, now)]
    if labels[0] != labels[1]:
        lines.append(f"Visitors are now asked for {listed(labels[1])}.")
    if before.intake.purpose != after.intake.purpose:
        lines.append(f"Visitors can now {now.purpose.offer.lower()}.")
    old, new = before.agent(now), after.agent(now)
    jobs = []
    if old and new and before.outline and after.outline:
        old.tests, old.facts, new.facts = new.tests, sorted(old.facts), sorted(new.facts)
        lines += [f"Assistant: {change.sentence}" for change in differences(old, new)]
        jobs = [job for job in after.outline.passed_on if job not in before.outline.passed_on]
    for part in sorted(set(before.parts) ^ set(after.parts)):
        lines.append(f"{'Added' if part in after.parts else 'Left out'} the {NOUNS[part]}.")
    return (
        _paragraphs(
            f"I changed the plan:{bullets(lines)}" if lines else "",
            *dict.fromkeys(remarks),
            passed_on(jobs),
            going_public(after) if before.parts != after.parts else "",
        )
        or NOT_UNDERSTOOD
    )


def restored(blueprint: Blueprint) -> str:
    inbox = blueprint.inbox()
    asked = listed(field.label for field, _ in inbox.asked)
    return f"What visitors send lands in {quoted(inbox.table.name)}. They are asked for {asked}."


def built(blueprint: Blueprint, parts: Sequence[Part], table: str) -> str:
    public = [f"the {NOUNS[part]}" for part in reversed(parts) if part != "tables"]
    live = f"{listed(public).capitalize()} {'is' if len(public) == 1 else 'are'} public"
    lands = f"{live}, and what visitors send lands in {quoted(table)}." if public else ""
    if "tables" not in parts:
        return lands or "Everything is built already."
    ready = f"{blueprint.proposal.plan.template_name} is ready. {lands}"
    changing = "To change a part, open its own conversation."
    if len(public) > 1:
        changing += " Tell a new price or new hours to both the page and the assistant."
    return _paragraphs(ready.strip(), changing)


def missing(parts: Sequence[Part]) -> str:
    if not parts:
        return ""
    named = listed(f"the {NOUNS[part]}" for part in parts).capitalize()
    return f"{named} {'is' if len(parts) == 1 else 'are'} missing"


def failed(failures: dict[Part, str]) -> str:
    reasons = [f"The {NOUNS[part]} could not be built. {why}" for part, why in failures.items()]
    return " ".join(
        [*reasons, "The rest is built, and stays. Trying again builds only what is missing."]
    )


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
