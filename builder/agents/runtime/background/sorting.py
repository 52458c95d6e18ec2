"""Choosing one of a node's options. A small model guesses, so code and likeness go first."""

import re
from collections.abc import Mapping
from decimal import Decimal

from pydantic import BaseModel

from builder.agents.runtime.dialogue import meaning
from builder.agents.runtime.dialogue.choices import one_of
from builder.agents.runtime.dialogue.exchange import Setting
from builder.agents.runtime.dialogue.people import THRESHOLD
from builder.agents.shapes.procedures import Node
from builder.agents.tools.arguments import NUMBER

# What is left when no other option fits. No input is ever like such a word.
REMAINDER = re.compile(r"other(?:s|wise)?|normal|general|routine|none|not .+", re.IGNORECASE)
CRITERIA = re.compile(r"\b(?:if|when|means|mentions?|about)\b(?!.*\b(?:mentions?|about)\b)(.+)")
PLAIN = 0.35
UNRELATED = 0.25
LEAD = 0.08


class Sorted(BaseModel):
    label: str


EXAMPLES = [
    ("The app closes whenever I open it.", "What is it?", "praise, bug, other", "bug"),
    ("Could you resend the menu?", "It is serious if someone is ill.", "minor, serious", "minor"),
    ("Do you sponsor football teams?", "Which team is it for?", "sales, repairs, other", "other"),
    ("I was sick all night.", "It is serious if someone is ill.", "minor, serious", "serious"),
]


def sort(setting: Setting, node: Node, text: str, values: Mapping[str, str]) -> str:
    rules = [rule for rule in setting.config.rules if any(_names(rule, o) for o in node.options)]
    task = " ".join([node.text, *rules[:5]])
    settled = _by_amount(node, values) or ("" if setting.hosted else _by_likeness(node, task, text))
    return settled or str(
        setting.model.ask(
            one_of("Label", "label", node.options),
            instruction="Read the input, and choose the option that fits it.",
            examples=[(_asked(*asked), Sorted(label=label)) for *asked, label in EXAMPLES],
            text=_asked(text, task, ", ".join(node.options)),
            max_tokens=120,
        ).label
    )


def _by_amount(node: Node, values: Mapping[str, str]) -> str:
    """Between "above $200" and "otherwise", when the run has found just one amount."""
    if len(node.options) != 2 or not REMAINDER.fullmatch(node.options[1]):
        return ""
    bound = THRESHOLD.search(node.options[0])
    amounts = [
        Decimal(number[1].replace(",", ""))
        for name, value in values.items()
        if {"amount", "total", "price"}.intersection(name.split("_"))
        and (number := NUMBER.fullmatch(value))
    ]
    qualified = re.search(r"(?i)\b(?:and|or|not|no|days?|hours?|weeks?)\b", node.options[0])
    if not bound or qualified or len(amounts) != 1:
        return ""
    return node.options[0 if amounts[0] > Decimal(bound[1].replace(",", "")) else 1]


def _by_likeness(node: Node, task: str, text: str) -> str:
    """The option that the input is plainly about. Likeness cannot see a "not", or a degree."""
    remainder = next((one for one in node.options if REMAINDER.fullmatch(one)), "")
    criteria = {one: _criteria(task, one, node) for one in node.options if one != remainder}
    if not criteria or not remainder:
        return ""
    readings = meaning.readings(text)
    scored = sorted((meaning.best(readings, cues or [one]), one) for one, cues in criteria.items())
    (second, _), (best, option) = [(0.0, ""), *scored][-2:]
    if len(criteria) > 1:
        return option if best >= max(PLAIN, second + LEAD) else ""
    return remainder if criteria[option] and best < UNRELATED else ""


def _criteria(task: str, option: str, node: Node) -> list[str]:
    """ "It is urgent if it mentions fraud or an injury" gives those two for "urgent"."""
    return [
        piece.strip(" .")
        for sentence in meaning.sentences(task)
        if [one for one in node.options if _names(sentence, one)] == [option]
        and (found := CRITERIA.search(sentence))
        for piece in re.split(r",| or ", found[1])
        if meaning.words(piece)
    ]


def _names(sentence: str, option: str) -> bool:
    return option.casefold() in sentence.casefold()


def _asked(text: str, task: str, options: str) -> str:
    return f"Input: {text}\n{task}\nOptions: {options}"
