"""The note that a copilot drafts for its rep at the end."""

from pydantic import BaseModel, Field

from builder.agents.runtime.dialogue.exchange import Exchange, Setting
from builder.agents.runtime.dialogue.figures import unsupported
from builder.agents.runtime.dialogue.state import Said, State
from builder.agents.runtime.dialogue.summaries import summarise


class Contact(BaseModel):
    reason: str = Field(max_length=240)


BARE_ANSWER = 3  # Words.
EXAMPLE = (
    "hi, my router's been blinking red since Tuesday\nalready tried restarting it",
    Contact(reason="Their router has blinked red since Tuesday, and restarting did not help."),
)


def draft_wrap_up(setting: Setting, state: State, history: list[Said]) -> tuple[Said, State]:
    """The model says why the customer got in touch. What was done comes from the log."""
    lines = [one.text for one in history if one.speaker == "customer"]
    # Without the question that it answers, "it's 3002" is taken for a price.
    said = "\n".join([line for line in lines if len(line.split()) > BARE_ANSWER] or lines)
    reason = ""
    if said:
        reason = setting.model.ask(
            Contact,
            instruction="From what a customer said, write in one sentence why they got in touch.",
            examples=[EXAMPLE],
            text=said[: 20_000 if setting.hosted else 1_200],
            max_tokens=120,
        ).reason.strip()
    opening = f"Reason for contact: {reason}" if reason and not unsupported(reason, [said]) else ""
    text = summarise(Exchange(setting, state, history), opening) or "Nothing was said."
    ended = state.model_copy(update={"ended": True, "summary": text, "pending": None})
    return Said(speaker="agent", kind="wrap_up", text=text), ended
