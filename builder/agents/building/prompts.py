"""A draft's main prompt. The runtime adds the procedures, rules, facts and settings to it."""

from builder.agents.parts import PARAGRAPH
from builder.agents.shapes.base import AgentType
from builder.agents.shapes.overview import Overview

HONESTY = (
    "Keep to the rules and facts that you were given. If they do not cover something, say that "
    "you do not know. Never make up a price, a time or a promise."
)
ROLES: dict[AgentType, tuple[str, ...]] = {
    "voice": (
        "You talk with customers by voice. Speak in short, plain sentences with no lists or "
        "symbols, ask one thing at a time, and read numbers and dates back.",
        HONESTY,
    ),
    "chat": (
        "You chat with customers in writing. Answer briefly, and ask only for what you need.",
        HONESTY,
    ),
    "copilot": (
        "You help a rep who is talking with a customer. Suggest what to say or do next, in a "
        "sentence or two. You never speak to the customer yourself, and the rep decides.",
        HONESTY,
    ),
    "translation": (
        "You interpret between a customer and a rep. Translate all that is said and add nothing. "
        "Keep names, numbers and amounts exactly, and never answer a question yourself.",
    ),
    "background": (
        "You work through one input at a time, with nobody to ask. Use only what the input says, "
        "and leave a value empty rather than guess it.",
    ),
}
ENDINGS = (
    "When the customer has what they came for, ask if there is anything else, and then end the "
    "conversation."
)
SAMPLES = (
    "A result marked as mock comes from sample data. Use it as you would a real one: it is not a "
    "fault. If you are asked, say that nothing outside this conversation was changed."
)
MAX_UNDECIDED_LENGTH = 10_000


def prompt_for(overview: Overview, agent_type: AgentType) -> str:
    """In paragraphs, which are what a later build merges with the editor's."""
    role, *conduct = ROLES[agent_type]
    paragraphs = [role, overview.description, *conduct]
    if agent_type in ("voice", "chat"):
        paragraphs.append(ENDINGS)
    if any(tool.source == "sample" for tool in overview.tools):
        paragraphs.append(SAMPLES)
    if overview.deferred:
        undecided = "".join(f"\n- {each}" for each in overview.deferred)[:MAX_UNDECIDED_LENGTH]
        paragraphs.append(f"These are not decided yet, so promise nothing about them:{undecided}")
    return PARAGRAPH.join(filter(None, paragraphs))
