"""The customer's own account of things: a message, a reason, a problem. It is never reworded."""

import re

from builder.agents.planning.language.meaning import stems
from builder.agents.runtime.dialogue import meaning
from builder.agents.runtime.dialogue.guided.clauses import BLANK, Span, spans
from builder.agents.shapes.tools import Parameter

MESSAGES = frozenset(meaning.words("message note question enquiry inquiry query request feedback"))
ACCOUNTS = MESSAGES | frozenset(
    meaning.words(
        "reason description details issue problem notes summary comment comments complaint "
        "requests requirements"
    )
)
# What is said around a name or an address, and around the wish to say something.
PADDING = stems(
    "hi hello hey hiya good morning afternoon evening dear thanks thank cheers regards kind best "
    "wishes many much oh um er ok okay yes yeah sure sorry well actually m am im ll d ve re here "
    "speaking name called full email e mail address phone number mobile cell tel reach reached "
    "contact via way under its wrong mean meant"
)
PREAMBLE = stems(
    "leave send pass put make message note enquiry enquire inquiry question quick ask touch "
    "something wondering hoping chance possible someone team owner"
)
LEAVING = re.compile(r"\b(?:leave|take|pass(?: on)?) an? (?:message|note)(?: (?:for|to) .{1,25})?$")
INTRODUCED = re.compile(rf"(?:[^{BLANK}]{{0,24}}{BLANK}+)+\W*")


def is_an_account(parameter: Parameter) -> bool:
    return parameter.type == "text" and parameter.name.split("_")[-1] in ACCOUNTS


def is_a_message(parameter: Parameter) -> bool:
    """Anything at all may be said in one, even what sounds like a question for the agent."""
    return parameter.type == "text" and parameter.name.split("_")[-1] in MESSAGES


def account_in(
    text: str, rest: str, labels: str, *, expected: str | None = None, least: int = 1
) -> str:
    """The text without the clauses that only greet, or only give what is blanked out in `rest`.

    Where it was not asked for, it needs at `least` so many words beyond the `expected` ones.
    """
    said = [_trimmed(rest, span) for span in spans(rest) if _says_more(span.of(rest), labels)]
    if expected is not None:
        usual = PADDING | PREAMBLE | stems(f"{expected} {labels}")
        said = [span for span in said if not LEAVING.search(span.of(rest).rstrip(".?!"))]
        if len(stems(" ".join(span.of(rest) for span in said)) - usual) < least:
            return ""
        while not _says_more(said[0].of(rest), f"{labels} {expected}", PREAMBLE):
            said.pop(0)
    return _joined(text, rest, said)


def _says_more(clause: str, labels: str, also: frozenset[str] = frozenset()) -> bool:
    return bool(stems(clause) - PADDING - also - stems(labels if BLANK in clause else ""))


def _trimmed(rest: str, span: Span) -> Span:
    """Without punctuation, "im jo jo@example.com need a cake" is one clause."""
    lead = INTRODUCED.match(rest, span.start, span.end)
    introduces = lead and re.search(r"(?i)\b(?:i['’]?m|i am|name|this is)\b", lead[0])
    if lead and introduces and not stems(lead[0]) - PADDING:
        return Span(lead.end(), span.end)
    return span


def _joined(text: str, rest: str, said: list[Span]) -> str:
    """Neighbours keep what stood between them."""
    runs: list[Span] = []
    for span in said:
        between = rest[runs[-1].end : span.start] if runs else ""
        if runs and not stems(between) and BLANK not in between:
            runs[-1] = Span(runs[-1].start, span.end)
        else:
            runs.append(span)
    pieces = [run.of(text).strip() for run in runs]
    ended = [piece if piece[-1] in ".!?" else f"{piece}." for piece in pieces[:-1]]
    return " ".join([*ended, *pieces[-1:]])
