"""Changing a name, a figure or a few words, wherever they stand."""

import re
from collections.abc import Callable

from builder.agents.planning.designing.guards import apply_limits
from builder.agents.planning.designing.procedures import bears_on
from builder.agents.planning.examples.values import plain
from builder.agents.planning.language.meaning import likeness, nearest, spoken, stems
from builder.agents.planning.language.numbers import TIME, quantities_in
from builder.agents.planning.language.sentences import quotation_in
from builder.agents.planning.reading.limits import limits_in
from builder.agents.shapes.overview import Overview
from builder.workspaces.planning.language.names import tidy

RENAME = re.compile(
    r"(?:call|name|rename) (?:it|the (?:agent|assistant|bot))(?: to| as)? (.+)|(?:change|"
    r"set) (?:the|its) (?:name|title) to (.+)",
    re.I,
)
SWAP = re.compile(r"(?:replace|change|rename|reword) (.+?) (?:with|to|as) (.+)", re.IGNORECASE)
CONTACT = re.compile(r"[\w.+-]+@[\w.-]*\w|\+?\d[\d ()-]{6,}\d")
NEXT_IN_A_LIST = re.compile(r"(?=[,;] | and | but )")
# Words that a correction may add, and still be about the same thing.
CORRECTING = stems(
    "change make set raise lower increase reduce update correct instead now actually limit maximum "
    "hours times max cap fee price cost charge open close until went go gone new address "
    "number only allow"
)


def rename(overview: Overview, text: str) -> bool:
    if found := RENAME.match(text):
        overview.title = tidy(found[1] or found[2]) or overview.title
        return True
    if not (swap := SWAP.match(text)):
        return False
    old, new = (quotation_in(side) or side.strip(" .") for side in swap.groups())
    names = [procedure.name for procedure in overview.procedures]
    if re.match("rename", text, re.IGNORECASE) and (at := nearest(old, names, 0.35)) is not None:
        overview.procedures[at].name = tidy(new) or names[at]
        return True
    for part, texts in (("rule", overview.rules), ("fact", overview.facts)):
        about = re.sub(rf"\b{part}\b", "", old)
        if about != old and len(new.split()) > 2 and (at := nearest(about, texts, 0.3)) is not None:
            return replace_words(overview, texts[at], new)
    return bool(quotation_in(swap[1]) or re.search(r"\d", old)) and replace_words(
        overview, old, new
    )


def correct_figure(overview: Overview, text: str) -> bool:
    """“Corkage is now $20” corrects the sentence about corkage, and only that one."""
    texts = [*overview.rules, *overview.facts]
    for figures in (CONTACT.findall, TIME.findall, _amounts, _counts):
        if given := figures(text):
            break
    else:
        return False
    subject = {stem for stem in stems(_without(text, given)) - CORRECTING if not stem.isdigit()}
    fitting = [one for one in texts if figures(one) and subject <= _about(overview, one)]
    named = [one for one in fitting if set(given) & set(figures(one))]
    if not (fitting := named or fitting) or (
        not subject and not named and len(fitting) > 1 and "limit" not in text
    ):
        return False
    if "limit" in text:
        fitting = [one for one in fitting if any(limits_in(one))] or fitting
    scores = likeness(text, fitting)
    old = fitting[scores.index(max(scores))]
    # An opening time and a closing time stay together.
    clause = _clause_about(subject, old, figures, least=2 if figures == TIME.findall else 1)
    if not (pairs := _pairs(figures(clause), given, text)):
        clause, pairs = old, _pairs(figures(old), given, text)
    if not pairs:
        return False
    marks = dict(pairs)
    corrected = re.sub(
        "|".join(rf"(?<![\d,]){re.escape(one)}(?!\d)" for one in marks),
        lambda found: marks[found[0]],
        clause,
    )
    return replace_words(overview, old, old.replace(clause, corrected, 1))


def _clause_about(
    subject: set[str], sentence: str, figures: Callable[[str], list[str]], *, least: int
) -> str:
    """Of a sentence that lists several things with their figures, the part that is meant.

    It is the whole sentence, unless one part says less besides the subject than any other.
    """
    clauses, held = [], ""
    for piece in NEXT_IN_A_LIST.split(sentence):
        held += piece
        if len(figures(held)) >= least:
            clauses.append(held)
            held = ""
    about = {one: stems(_without(one, figures(one))) - CORRECTING for one in clauses}
    sizes = {one: len(said) for one, said in about.items() if subject and subject <= said}
    closest = [one for one, size in sizes.items() if size == min(sizes.values())]
    return closest[0] if len(closest) == 1 else sentence


def _about(overview: Overview, text: str) -> frozenset[str]:
    """A policy's sentence is also about the task that it stands under."""
    tasks = [one.name for one in overview.procedures if any(text in s.text for s in one.steps)]
    return stems(" ".join([text, *tasks]))


def restate_limits(overview: Overview, before: Overview) -> None:
    """An earlier rule must not go on giving a limit that has since been changed."""
    for old, new in zip(before.tools, overview.tools, strict=False):
        for was, now in zip(old.parameters, new.parameters, strict=False):
            if was.maximum is None or now.maximum is None or was.maximum == now.maximum:
                continue
            figure = re.compile(rf"(?<![\d.,]){plain(was.maximum)}(?![.,]?\d)")
            overview.rules[:] = [
                figure.sub(plain(now.maximum), rule)
                if bears_on(rule, spoken(new.name)) and any(limits_in(rule))
                else rule
                for rule in overview.rules
            ]


def replace_words(overview: Overview, old: str, new: str) -> bool:
    """A limit that is reworded is enforced as it now reads."""
    pattern = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)")
    before = overview.model_copy(deep=True)
    _rewrite(overview, lambda text: pattern.sub(lambda _: new, text)[:2_000])
    for rule in overview.rules:
        if rule not in before.rules:
            apply_limits(overview, rule)
    for now, was in zip(overview.procedures, before.procedures, strict=True):
        tools = [tool for tool in overview.tools if tool.name in {one.tool for one in now.steps}]
        for step in now.steps if tools else []:
            if step not in was.steps:
                apply_limits(overview, step.text, tools)
    return overview != before


def _rewrite(overview: Overview, change: Callable[[str], str]) -> None:
    settings = overview.capabilities
    overview.description = change(overview.description)
    overview.rules[:], overview.facts[:] = (
        map(change, list(overview.rules)),
        map(change, list(overview.facts)),
    )
    settings.greeting, settings.ending = change(settings.greeting), change(settings.ending)
    if settings.handoff:
        settings.handoff.when = list(map(change, settings.handoff.when))
    for step in (step for procedure in overview.procedures for step in procedure.steps):
        step.text = change(step.text)
    for node in overview.nodes:
        node.text = change(node.text)


def _pairs(had: list[str], given: list[str], text: str) -> list[tuple[str, str]]:
    kept, fresh = [one for one in given if one in had], [one for one in given if one not in had]
    if (
        len(kept) == len(fresh) == 1
        and re.search(r"\b(not|instead|from|was)\b", text)
        and len(had) != 2
    ):
        return [(kept[0], fresh[0])]
    if len(given) == len(had):
        return list(zip(had, given, strict=True))
    if len(had) == 2 and len(given) == 1 and (end := re.search(r"\b(open|clos|until)", text, re.I)):
        return [(had[end[1].lower() != "open"], given[0])]
    return []


def _amounts(text: str) -> list[str]:
    return [text[one.start : one.end] for one in quantities_in(text) if one.unit]


def _counts(text: str) -> list[str]:
    plain = _without(text, TIME.findall(text))
    return [plain[one.start : one.end] for one in quantities_in(plain) if not one.unit]


def _without(text: str, pieces: list[str]) -> str:
    for piece in pieces:
        text = text.replace(piece, " ")
    return text
