"""English sentences that say that something was done, held against what the tools did."""

import re
from collections.abc import Iterable

from builder.agents.runtime.dialogue import meaning, wording
from builder.agents.runtime.dialogue.state import ToolCall

DONE = re.compile(
    r"(?:\b(?:has|have)(?: now| already| just)? been|\b(?:I|we)(?:['’]ve| have)?"
    r"|\byour (?:\w+ ){1,2}(?:is|are)|\byou(?:['’]re| are)|\bplease find)"
    r"(?: now| already| just| all)?"
    r" (\w{3,}ed|sent|made|paid)\b",
    re.IGNORECASE,
)
# Hearing someone, or feeling something, takes no tool.
NO_ACTION = frozenset(
    meaning.words("received noted noticed wanted pleased delighted concerned covered entitled")
)
SUPPOSING = re.compile(r"\b(?:if|once|when|after|until|unless|before)\b", re.IGNORECASE)
STEM = 4


def unlogged(text: str, log: Iterable[ToolCall], told: str = "") -> list[str]:
    """The claims whose verb is neither in a call that succeeded, nor in what the agent was told."""
    done = " ".join(f"{call.name} {wording.outcome(call)}" for call in log if call.succeeded)
    stems = {word[:STEM] for word in meaning.words(done)}
    known = NO_ACTION.union(meaning.words(told))
    return [
        claim[0]
        for sentence in meaning.sentences(text)
        for claim in DONE.finditer(sentence)
        if not SUPPOSING.search(sentence[: claim.start()])
        and claim[1].lower() not in known
        and claim[1].lower()[:STEM] not in stems
    ]
