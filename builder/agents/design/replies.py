"""What the designer says. Code writes it, from what was really saved."""

from collections.abc import Sequence
from itertools import groupby

from builder.agents.building.receipts import Receipt
from builder.agents.difference import Change
from builder.agents.shapes.overview import Overview
from builder.agents.tables.describing import connection_in_words, event_in_words
from builder.agents.wording import spoken
from studio.text import counted, listed, quoted

MAX_LINES = 12

NO_CHANGE = "I changed nothing. Tell me which part to change, and what it should say."
OUT_OF_DATE = (
    "The draft was edited after this design was written. A build keeps those edits; "
    "Review the draft brings them in here."
)
ALL_SEEN = "The design already matches the draft. Changes to the prompt stay in the editor."
BUILD_AGAIN = "The draft has none of this until you build again."
OR_SAMPLES = "If you would rather it did not, say “use sample data”."
CONNECTED = "Your assistant designs this agent from now on. Its work will appear here."
RELAYED = "Saved for your assistant. Its answer will appear here."
ASSISTANT_BUILDS = (
    "Your assistant may now build the draft, for {minutes} minutes. "
    "Sending a message here ends that."
)


def questions(count: int, *, first: bool) -> str:
    if count == 1:
        return "One thing would change the design." if first else "One more thing."
    if first:
        return f"{count} things would change the design. Answer those that you can."
    return f"Thank you. That raises {count} more."


def proposal(overview: Overview) -> str:
    lines = [f"Here is the design for {quoted(overview.title)}."]
    if overview.procedures and not overview.nodes:
        lines.append(f"It handles {listed(quoted(each.name) for each in overview.procedures)}.")
    if uses := _table_uses(overview):
        lines.append(f"It works with your own tables:{bullets(uses)}\n{OR_SAMPLES}")
    if overview.deferred:
        lines.append("Not decided yet:" + bullets(overview.deferred))
    lines.append("Look it over and tell me what to change, or choose Build draft.")
    return "\n\n".join(lines)


def _table_uses(overview: Overview) -> list[str]:
    trigger = overview.capabilities.trigger
    starts = [f"{event_in_words(trigger.record)}, it runs."] if trigger and trigger.record else []
    return starts + [
        f"{spoken(tool.name).capitalize()}: {connection_in_words(tool.table)}"
        for tool in overview.tools
        if tool.table
    ]


def edits(changes: Sequence[Change], *remarks: str) -> str:
    sentences = [change.sentence for change in changes]
    said = sentences[0] if len(sentences) == 1 else "I changed the design:" + bullets(sentences)
    return "\n\n".join(filter(None, [said, *remarks]))


def closing(receipt: Receipt, overview: Overview) -> str:
    if not receipt.ready:
        return (
            f"The draft is not ready yet:{bullets(receipt.missing)}\n\n"
            "What is saved stays. Choose Continue build, or tell me what to change."
        )
    saved = counted(len(overview.tests), "test")
    lines = [f"The draft is built and checked, with {saved} saved and not yet run."]
    if receipt.conflicts:
        lines.append("Some things clashed:" + bullets([c.sentence for c in receipt.conflicts]))
    on_tables = any(tool.table for tool in overview.tools)
    if on_tables:
        lines.append("It reads your tables, and saves nothing in a try-out unless that is live.")
    if receipt.to_try:
        tools = "Its other tools" if on_tables else "Its tools"
        lines.append(f"{tools} answer from sample data and change nothing real. Try these:")
    for tool, rows in groupby(receipt.to_try, key=lambda row: row[0]):
        lines.append(tool + bullets([f"{inputs}: {outcome}" for _, inputs, outcome in rows], 21))
    lines.append("Try it here, or choose Open draft. Nothing is published.")
    return "\n\n".join(lines)


def bullets(items: Sequence[str], limit: int = MAX_LINES) -> str:
    more = [f"and {len(items) - limit} more"] if len(items) > limit else []
    return "".join(f"\n• {item}" for item in [*items[:limit], *more])
