"""A tool's arguments, from what the customer wrote. Nothing is taken that they did not write."""

import re
from collections.abc import Sequence

from pydantic import BaseModel, Field

from builder.agents.planning.language.meaning import names_in, stems
from builder.agents.runtime.dialogue import meaning
from builder.agents.runtime.dialogue.exchange import Setting
from builder.agents.runtime.dialogue.guided.spotting import TYPES, spot
from builder.agents.shapes.tools import Parameter
from builder.agents.tools.matching import fold, spoken

# Parameters that hold the customer's own account, which is best kept whole.
ACCOUNTS = frozenset(
    [
        "message",
        "reason",
        "description",
        "details",
        "issue",
        "problem",
        "note",
        "notes",
        "question",
        "summary",
        "comment",
    ]
)
NOT_PEOPLE = frozenset(
    ["product", "item", "company", "business", "service", "class", "course", "plan", "pet"]
)
INTRODUCTION = re.compile(
    r"(?i:\b(?:name(?: is|['’]s|:| should be)|i['’]m|i am|this is|it['’]s"
    r"|under(?: the name)?|for|from))"
    r" ((?:(?:Dr|Mrs?|Ms)\.? )?[A-ZÀ-Þ][^\W\d_][\w'’-]*(?: [A-ZÀ-Þ][\w'’-]+){0,3})"
)
LEADING = re.compile(r"(?i)^(?:it['’]?s |it is |sure,? |yes,? )?(?:the |an? |my )?")
NEAR_OPTION = 0.4


class Detail(BaseModel):
    value: str = Field(max_length=300)


EXAMPLES = [
    ("Do you have the Trail 40 backpack in green?", "product", "Trail 40 backpack"),
    ("I'd like to book a visit", "address", ""),
    ("send it to 9 Mill Lane, Leeds please", "address", "9 Mill Lane, Leeds"),
    ("I want to send my order back", "reason", ""),
    (
        "Can someone come out? The boiler keeps cutting out",
        "problem",
        "The boiler keeps cutting out",
    ),
]


def typed_details(
    setting: Setting, text: str, parameters: Sequence[Parameter], asking: str = ""
) -> dict[str, str]:
    """All that code can read alone: a filled-in form, values with a form, and a person's name."""
    if filled := _form(setting, text, parameters):
        return filled
    values, rest = spot(setting, text, parameters, asking)
    if introduced := INTRODUCTION.search(rest):
        values |= {one.name: introduced[1] for one in parameters[::-1] if is_a_name(one)}
    return values


def worded_details(
    setting: Setting, text: str, parameters: Sequence[Parameter], expected: str
) -> dict[str, str]:
    """Free text, if the message says more than the `expected` words of the request itself."""
    _, rest = spot(setting, text, parameters)
    if not stems(rest) - stems(expected):
        return {}
    values: dict[str, str] = {}
    for parameter in parameters:
        if parameter.type not in TYPES and (names_in(rest) or not is_a_name(parameter)):
            value = quote(setting, text, parameter)
            own = stems(value) - stems(expected) - stems(" ".join(values.values()))
            if own & stems(rest) and (not is_a_name(parameter) or value in names_in(rest)):
                values[parameter.name] = value
    return values


def answer_to(setting: Setting, text: str, parameter: Parameter) -> str:
    """The message as the answer to a question about this parameter, where code found none."""
    bare = LEADING.sub("", text).strip(" .!")
    if parameter.type == "choice":
        scores = sorted((meaning.likeness(text, one), one) for one in parameter.options)
        return scores[-1][1] if scores and scores[-1][0] >= NEAR_OPTION else ""
    if parameter.type == "reference":
        return bare if bare.isalpha() and bare.isupper() else ""
    if parameter.type != "text":
        return ""
    if ACCOUNTS.intersection(parameter.name.split("_")):
        return text
    if text.endswith("?") and len(bare.split()) > 2:
        return ""
    return bare.rstrip("?") if len(bare.split()) <= 3 else quote(setting, text, parameter) or bare


def quote(setting: Setting, text: str, parameter: Parameter) -> str:
    """The model points at the value; it counts only if those very words are in the text."""
    value = setting.model.ask(
        Detail,
        instruction="Copy the detail from the message. If it is not there, leave the value empty.",
        examples=[(_asked(said, label), Detail(value=it)) for said, label, it in EXAMPLES],
        text=_asked(text[: 20_000 if setting.hosted else 1_500], spoken(parameter.name)),
        max_tokens=160,
    ).value.strip(" .")
    found = re.search(rf"(?i)(?<!\w){re.escape(value)}(?!\w)", text) if value else None
    return LEADING.sub("", found[0]) if found else ""


def is_form(text: str) -> bool:
    lines = text.splitlines()
    return len(lines) > 1 and all(re.match(r"[A-Za-z\d ]{1,64}:(?: |$)", line) for line in lines)


def is_a_name(parameter: Parameter) -> bool:
    parts = parameter.name.split("_")
    return parameter.type == "text" and parts[-1] == "name" and NOT_PEOPLE.isdisjoint(parts)


def _form(setting: Setting, text: str, parameters: Sequence[Parameter]) -> dict[str, str]:
    by_label = {fold(spoken(parameter.name)): parameter for parameter in parameters}
    values: dict[str, str] = {}
    for label, _, value in (line.partition(":") for line in text.splitlines()):
        parameter = by_label.get(fold(spoken(label)))
        if parameter and value.strip():
            read, _ = spot(setting, value.strip(), [parameter], parameter.name)
            as_written = parameter.type in ("text", "reference")
            values |= {parameter.name: value.strip()} if as_written else read
    return values


def _asked(text: str, label: str) -> str:
    return f"Message: {text}\nDetail: {label}"
