"""A tool's arguments, from what the customer wrote. Nothing is taken that they did not write."""

import re
from collections.abc import Sequence

from pydantic import BaseModel, Field

from builder.agents.planning.language.meaning import stems
from builder.agents.runtime.dialogue import meaning
from builder.agents.runtime.dialogue.exchange import Setting
from builder.agents.runtime.dialogue.guided import accounts, names
from builder.agents.runtime.dialogue.guided.clauses import Span, blanked
from builder.agents.runtime.dialogue.guided.spotting import Spotted, spot
from builder.agents.shapes.tools import Parameter
from builder.agents.tools.matching import fold, spoken

LEADING = re.compile(r"(?i)^(?:it['’]?s |it is |sure,? |yes,? )?(?:the |an? |my )?")
LABELLED = r"(?<!mail )\b{0}(?::| is| should (?:be|say|read):?) |\bchange (?:the|my) {0} to:? "
# "The problem is" goes on an account as often as it begins one.
LABELLED_ACCOUNT = LABELLED.replace("| is|", "|(?<=message) is:?|(?<=reason) is|")
VALUE_END = re.compile(
    r"(?<!\bSt)(?<!\bDr)[.!?](?:\s|$)|\n|$|(?:,|,? and) (?:my|the|i|we|it|please|can|could|not)\b",
    re.IGNORECASE,
)
STREET = re.compile(
    r"\b\d{1,5}[A-Za-z]? (?:[A-Z][\w'’]+ ){1,3}(?:Road|Rd|Street|St|Lane|Avenue|Ave|Drive|Close"
    r"|Way|Court|Place|Terrace|Crescent|Boulevard)\b"
    r"(?:,? (?!I\b)(?:[A-Z]\w+|\d[A-Z]{2}\b|\d{5}\b)){0,4}"
)
FULL_NAME = re.compile(r"(?:^|, )[A-Z][\w'’-]+ [A-Z][\w'’-]+[.,]")
NEAR_OPTION = 0.4


class Detail(BaseModel):
    value: str = Field(max_length=300)


EXAMPLES = [
    ("Do you have the Trail 40 backpack in green?", "product", "Trail 40 backpack"),
    ("I'd like to book a visit", "address", ""),
    ("send it to 9 Mill Lane, Leeds please", "address", "9 Mill Lane, Leeds"),
    ("I want to check my order", "company", ""),
]


def typed_details(
    setting: Setting, text: str, parameters: Sequence[Parameter], asking: str = ""
) -> dict[str, str]:
    """All that code can read alone: a form, values with a form or a label, and a person's name."""
    filled = _form(setting, text, parameters) if is_form(text) else {}
    return filled or _read(setting, text, parameters, asking).values


def account(
    setting: Setting, text: str, parameters: Sequence[Parameter], expected: str | None = None
) -> str:
    """What the text says besides the other parameters' values, and besides the `expected` words."""
    values, _, unused = _read(setting, text, parameters)
    # With a way to answer them, this is all that they mean to say, however little it is.
    complete = any(one.type in ("email", "phone") and one.name in values for one in parameters)
    labels = " ".join(
        [_labels(parameters), *(values.get(one.name, "") for one in parameters if one.options)]
    )
    return accounts.account_in(text, unused, labels, expected=expected, least=1 if complete else 2)


def worded_details(
    setting: Setting, text: str, parameters: Sequence[Parameter], expected: str
) -> dict[str, str]:
    """Short free text, such as a product, if the message says more than the `expected` words."""
    rest = spot(setting, text, parameters).rest
    values: dict[str, str] = {}
    for parameter in filter(_is_short_text, parameters):
        if unexplained := stems(rest) - stems(" ".join([expected, *values.values()])):
            value = quote(setting, text, parameter)
            if stems(value) & (unexplained - accounts.PADDING):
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
    if text.endswith("?") and len(bare.split()) > 2:
        return ""
    if names.is_a_name(parameter):
        found = names.name_in(spot(setting, text, []).rest, text, asked=True)
        return found.value if found else ""
    return bare.rstrip("?") if len(bare.split()) <= 4 else quote(setting, text, parameter) or bare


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


def _is_short_text(parameter: Parameter) -> bool:
    other = names.is_a_name(parameter) or accounts.is_an_account(parameter)
    return parameter.type == "text" and not other


def _read(
    setting: Setting, text: str, parameters: Sequence[Parameter], asking: str = ""
) -> Spotted:
    """What one reader has claimed is hidden from the next: an address's number is no amount."""
    values, rest = {}, text
    for one in filter(_is_short_text, parameters):
        if label := _label_in(LABELLED, one, text):
            end = VALUE_END.search(text, label.end())
            span = Span(label.end(), end.start() if end else len(text))
            if span.of(text).strip() and not re.search(
                r"@|^(?:wrong|not|incorrect)", span.of(text)
            ):
                values[one.name], rest = span.of(text).strip(), blanked(rest, *span)
        elif "address" in one.name and (street := STREET.search(rest)):
            values[one.name], rest = street[0], blanked(rest, *street.span())
    spotted, rest, unused = spot(setting, rest, parameters, asking)
    values |= spotted
    asked = bool(spotted or FULL_NAME.search(text)) and any(
        one.name == asking and names.is_a_name(one) for one in parameters
    )
    if any(map(names.is_a_name, parameters)) and (name := names.name_in(rest, text, asked=asked)):
        values |= names.shared_out(name.value, parameters, asking)
        unused = blanked(unused, name.start, name.end)
    for one in filter(accounts.is_an_account, parameters):
        if label := _label_in(LABELLED_ACCOUNT, one, text):
            told = accounts.account_in(
                text[label.end() :], unused[label.end() :], _labels(parameters)
            )
            if told.strip(".") not in ("", "wrong"):
                values[one.name] = told.removesuffix(".").strip('"“”')
    return Spotted(values, rest, unused)


def _label_in(pattern: str, parameter: Parameter, text: str) -> re.Match[str] | None:
    return re.search(pattern.format(re.escape(spoken(parameter.name))), text, re.IGNORECASE)


def _labels(parameters: Sequence[Parameter]) -> str:
    return " ".join([*(spoken(one.name) for one in parameters), "guests"])


def _form(setting: Setting, text: str, parameters: Sequence[Parameter]) -> dict[str, str]:
    by_label = {fold(spoken(parameter.name)): parameter for parameter in parameters}
    values: dict[str, str] = {}
    for label, _, value in (line.partition(":") for line in text.splitlines()):
        parameter = by_label.get(fold(spoken(label)))
        if parameter and value.strip():
            read = spot(setting, value.strip(), [parameter], parameter.name).values
            as_written = parameter.type in ("text", "reference")
            values |= {parameter.name: value.strip()} if as_written else read
    return values


def _asked(text: str, label: str) -> str:
    return f"Message: {text}\nDetail: {label}"
