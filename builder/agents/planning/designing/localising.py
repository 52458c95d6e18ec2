"""For a brief that is not in English: what the author and their customers read is translated."""

import re

from builder.agents.planning.asks.languages import translated
from builder.agents.shapes.overview import Overview
from builder.agents.tools.templates import names_in
from builder.workspaces.planning.language.names import tidy
from studio.engines.session import ModelSession

FIGURES = re.compile(r"[A-Z]{3}-\d+|\d+|[{}]")


def localise(
    model: ModelSession, overview: Overview, openings: dict[str, str], language: str
) -> None:
    """Keys stay English, so that later edits can still tell what a procedure or a tool does."""
    outcomes = [
        outcome
        for tool in overview.tools
        if tool.sample
        for outcome in [*tool.sample.scenarios, tool.sample.fallback]
    ]
    texts = [
        *(text for one in overview.procedures for text in [one.name, *one.phrases[:1]]),
        *(outcome.result["message"] for outcome in outcomes),
        *filter(None, openings.values()),
    ]
    texts = list(dict.fromkeys(texts))
    said = dict(
        zip(texts, model.each(lambda text: _checked(model, text, language), texts), strict=True)
    )
    for procedure in overview.procedures:
        procedure.name = tidy(said[procedure.name]) or procedure.name
        own = [said[phrase][:200] for phrase in procedure.phrases[:1]]
        procedure.phrases = list(dict.fromkeys([*own, *procedure.phrases]))
    for outcome in outcomes:
        for values in (outcome.result, outcome.remember):
            if "message" in values:
                values["message"] = said[values["message"]]
    openings.update({key: said.get(line, line) for key, line in openings.items()})


def _checked(model: ModelSession, text: str, language: str) -> str:
    """A translation that loses a blank or a number is worse than none."""
    result = translated(model, text, language)
    same = names_in(result) == names_in(text) and FIGURES.findall(result) == FIGURES.findall(text)
    return result if same and len(result) < len(text) * 3 else text
