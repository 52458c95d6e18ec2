"""A background agent's steps, as nodes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from builder.agents.planning.asks.workflows import steps_in
from builder.agents.planning.designing.parameters import detail_kind
from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import key_for, share_in, spoken, stems
from builder.agents.planning.language.sentences import Sentence, finished
from builder.agents.planning.reading.phrases import BETWEEN, FILLER, allowed, shortened
from builder.agents.shapes.overview import Overview, PlannedTool
from builder.agents.shapes.procedures import Node, Procedure, Step
from builder.agents.shapes.tools import Parameter
from builder.agents.validation import RESERVED_NAMES
from studio.engines.session import ModelSession

TYPES = ("classify", "extract", "write", "fetch", "act")
MOST_NODES = 30
PROCEDURE = "workflow"
# A verb begins a step where it follows a pause or a subject, and is itself followed by its object.
STEP = re.compile(
    r"(?:^|[,;:] |\b(?:and|then|should|must|to|it|that|also|please|be|ones|gets?) "
    rf")(?={cues.expression(*TYPES)} "
    r"(?!(?:and|or|is|are|arrives?|comes?|address|number|date|from)\b))",
    re.IGNORECASE,
)
CONDITION = re.compile(
    rf"\bif (?P<stated>.+?)(?=,(?!\d)| then |[.;]?$| {cues.expression('act', 'write')} "
    r"(?:it|them|an?|the) )"
    rf"|\b(?:anything|any \w+|those|ones) (?P<bound>{cues.expression('over', 'under')} "
    r"\S*\d[\d,]*)",
    re.IGNORECASE,
)
PASSIVE = re.compile(
    r"(?P<what>.+?) (?:(?:should|must) be|are|is|gets?) "
    r"(?P<verb>sent|passed|forwarded|posted|emailed) (?P<rest>(?:on )?to .+)",
    re.IGNORECASE,
)
OTHERWISE = "otherwise"
DOCUMENTS = r"reply|response|summary|digest|report|reminder|note|thank-you|email|message|letter"


@dataclass
class Work:
    words: str
    type: str
    sentence: Sentence


def find_work(model: ModelSession, sentences: Sequence[Sentence]) -> list[Work]:
    """Steps that begin with a plain verb are cut out by code. The model finds the others."""
    work = [step for sentence in sentences for step in _cut(sentence)]
    text = " ".join(allowed(sentence.english) for sentence in sentences)
    for step in steps_in(model, text[:2_000]):
        source = next(
            (one for one in sentences if step.words.lower() in allowed(one.english).lower()), None
        )
        known = any(share_in(step.words, one.words) > 0.5 for one in work)
        starts = cues.has(step.words, "event") or re.match("automat|every|each", step.words, re.I)
        if source and len(stems(step.words)) > 1 and not known and not starts:
            work.append(Work(step.words, cues.opening(step.words, *TYPES) or step.type, source))
    return sorted(
        work, key=lambda one: (sentences.index(one.sentence), one.sentence.english.find(one.words))
    )


def add_work(overview: Overview, work: Sequence[Work]) -> None:
    for step in work:
        if len(overview.nodes) < MOST_NODES - 1:
            only_if = _condition(overview, step) or _add_decision(overview, step)
            overview.nodes.append(_node(overview, step, only_if))
    describe_workflow(overview)


def describe_workflow(overview: Overview) -> None:
    steps = [Step(text=node.text, tool=node.tool) for node in overview.nodes]
    scheduled = overview.capabilities.trigger and overview.capabilities.trigger.type == "schedule"
    when = "At the scheduled time." if scheduled else "An input arrives."
    others = [one for one in overview.procedures if one.key != PROCEDURE]
    own = [Procedure(key=PROCEDURE, name="Each run", when=when, steps=steps)] if steps else []
    overview.procedures = [*own, *others]


def _cut(sentence: Sentence) -> Iterator[Work]:
    text = allowed(sentence.english)
    starts = list(STEP.finditer(text))
    if not starts and (passive := PASSIVE.fullmatch(text.rstrip("."))):
        yield Work(f"send {passive['what'].lower()} {passive['rest']}", "act", sentence)
    for start, following in zip(starts, [*starts[1:], None], strict=False):
        words = text[start.end() : following.start() if following else None]
        words = re.sub(r"(,? (and|then))*[ ,.;]*$", "", words)
        yield Work(words, cues.opening(words, *TYPES) or "act", sentence)


def _node(overview: Overview, work: Work, only_if: dict[str, str]) -> Node:
    node = Node(
        key=key_for(shortened(work.words), [one.key for one in overview.nodes]),
        type="write",
        text=finished(work.words),
        procedure=PROCEDURE,
        only_if=only_if,
    )
    values = [name for one in overview.nodes for name in one.outputs]
    if work.type == "classify" and len(options := _options(work.words)) > 1:
        subject = re.search(r"urgency|priority|sentiment|topic|department", work.words)
        node.type, node.options = "classify", options
        node.outputs = [key_for(subject[0] if subject else "category", values)]
    elif work.type == "extract" and (names := _values(work.words)):
        node.type, node.outputs = "extract", names
    elif work.type in ("fetch", "act"):
        node.type, node.tool = "tool", _add_tool(overview, work, values)
    else:
        made = re.search(DOCUMENTS, work.words) or re.search("summar", work.words, re.IGNORECASE)
        node.outputs = [
            key_for(
                made[0].lower().replace("summar", "summary").replace("yy", "y")
                if made
                else "result",
                values,
            )
        ]
    return node


def _listed(text: str) -> list[str]:
    items = (FILLER.sub("", piece.strip(" .()\"'")) for piece in BETWEEN.split(text))
    return list(
        dict.fromkeys(item for item in items if 0 < len(item.split()) <= 4 and len(item) < 60)
    )


def _options(words: str) -> list[str]:
    starts = list(re.finditer(r"\b(?:as|into|is|it's|are|between)\b|[:(]", words))
    if not starts:
        return (
            _listed(re.sub(r"^\w+ (it |them |each \w+ |the \w+ )?", "", words))[:30]
            if " or " in words
            else []
        )
    options = _listed(re.sub(r"\).*", "", words[starts[-1].end() :]))
    return (options if len(options) > 1 else _listed(words[starts[0].end() :]))[:30]


def _values(words: str) -> list[str]:
    verb = cues.starts(words, "extract")
    rest = re.sub(r" (from|in) .*", "", words[verb.end() :] if verb else words.partition(" ")[2])
    items = _listed(rest)
    if re.match("read", words, re.IGNORECASE) and not any(map(detail_kind, items)):
        return []
    return list(dict.fromkeys(key_for(item, otherwise="value") for item in items))[:12]


def _condition(overview: Overview, work: Work) -> dict[str, str]:
    """“If it is urgent, tell Sam” runs for one option of an earlier step."""
    before = work.sentence.english.partition(work.words)[0]
    lead = (
        re.split(r"(?i)\b(?=if\b|for\b)", before)[-1]
        if re.search(r"(?i)\b(if|for)\b", before)
        else ""
    )
    for node in reversed(overview.nodes):
        for text in (work.words, lead):
            named = [
                one
                for one in node.options
                if re.search(rf"(?i)(?<!not )\b{re.escape(one)}\b", text)
            ]
            if len(named) == 1:
                return {node.outputs[0]: named[0]}
    return {}


def _add_decision(overview: Overview, work: Work) -> dict[str, str]:
    """A condition that no earlier step decides gets a step of its own."""
    found = CONDITION.search(work.sentence.english)
    if not found or work.type not in ("act", "write"):
        return {}
    condition = (found["stated"] or found["bound"]).strip()[:150]
    if found["stated"] and found.start() > work.sentence.english.find(work.words) + len(work.words):
        return {}  # It belongs to a later step.
    for node in overview.nodes:
        if condition in node.options:
            return {node.outputs[0]: condition}
    key = key_for("decision", [one.key for one in overview.nodes])
    text = f"Decide whether this holds: {condition}."
    options = [condition, OTHERWISE]
    overview.nodes.append(
        Node(
            key=key, type="classify", text=text, procedure=PROCEDURE, outputs=[key], options=options
        )
    )
    return {key: condition}


def _add_tool(overview: Overview, work: Work, values: Sequence[str]) -> str:
    label = re.sub(r"\S*[@#]\S*", "", shortened(work.words))
    name = key_for(label, [*RESERVED_NAMES, *(tool.name for tool in overview.tools)], "action")
    given = values if work.type == "act" else [one for one in values if detail_kind(spoken(one))]
    overview.tools.append(
        PlannedTool(
            name=name,
            description=finished(work.words),
            parameters=[Parameter(name=one, required=False) for one in given[-12:]],
            changes_something=work.type == "act",
        )
    )
    return name
