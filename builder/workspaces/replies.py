"""What Sayso says in a workspace design. Each reply is worded from what was really saved."""

from collections.abc import Sequence

from builder.records.plan import Plan
from builder.workspaces.difference import Change
from builder.workspaces.planning import Proposal
from studio.questions import QuestionForm
from studio.text import counted, listed

MAX_CHANGES_LISTED = 12

REDUCED = (
    "The full plan was too long for the model to finish, so this one is smaller than what you "
    "described. Tell me what is missing, or add it yourself."
)
DECLINED = (
    "Declined: nothing was built. Describe what you would like instead, and I will start afresh."
)
REOPENED = "Here is the plan again, as you left it."
NOT_UNDERSTOOD = (
    "I could not tell what to change, so the plan is as it was. Try naming the table, as in "
    "“add a table for suppliers”, or edit the plan directly."
)
SHARED = (
    "Thank you. It is waiting for a super-admin's review, and you can withdraw it at any time. "
    "None of your own records went with it."
)
KEPT_PRIVATE = "It stays private. You can share it later from the workspace's menu."


def questions(form: QuestionForm, *, first: bool) -> str:
    how_many = "One question" if len(form.questions) == 1 else "A few questions"
    return f"{how_many} first, so that the plan fits how you work." if first else "Just a bit more."


def outline(proposal: Proposal) -> str:
    text = (
        f"I suggest {counted(len(proposal.plan.objects), 'table')}. "
        "Change anything you like, or tell me what to change. Nothing is built until you approve."
    )
    return _paragraphs(text, REDUCED if proposal.reduced else "")


def revision(changes: Sequence[Change], notices: Sequence[str]) -> str:
    lines = [f"• {change}" for change in changes[:MAX_CHANGES_LISTED]]
    if len(changes) > MAX_CHANGES_LISTED:
        lines.append(f"• and {len(changes) - MAX_CHANGES_LISTED} more")
    changed = "\n".join(["I changed the plan:", *lines]) if changes else ""
    return _paragraphs(changed, *notices) or NOT_UNDERSTOOD


def details(proposal: Proposal) -> str:
    text = f"Here are the details: {_contents(proposal.plan)}. What you approve is what is built."
    basic = f"I could not design {listed(proposal.basic)}, which has only basic fields."
    return _paragraphs(text, basic if proposal.basic else "")


def summary(proposal: Proposal) -> str:
    text = f"{proposal.plan.template_name} is ready, with {_contents(proposal.plan)}."
    return _paragraphs(text, _still_basic(proposal.basic), *proposal.notices)


def redesigned(mended: Sequence[str], basic: Sequence[str]) -> str:
    text = f"I designed {listed(mended)} again and added the new fields. Your records are intact."
    return _paragraphs(text if mended else "", _still_basic(basic))


def _still_basic(names: Sequence[str]) -> str:
    if not names:
        return ""
    has, it = ("has", "it") if len(names) == 1 else ("have", "them")
    return f"{listed(names)} {has} only basic fields, as my design failed. I can try {it} again."


def _contents(plan: Plan) -> str:
    counts = {
        "table": len(plan.objects),
        "field": sum(len(table.fields) for table in plan.objects),
        "link": len(plan.relations),
        "rule": len(plan.automations),
        "sample row": sum(len(table.sample_rows) for table in plan.objects),
    }
    return listed([counted(number, noun) for noun, number in counts.items() if number])


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
