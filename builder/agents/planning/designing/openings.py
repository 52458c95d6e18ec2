"""The lines of a test that need a model's wording."""

import re

from builder.agents.planning.asks.languages import translated
from builder.agents.planning.asks.talk import question_for
from builder.agents.planning.asks.workflows import sample_input
from builder.agents.planning.examples.cases import FACT, checkable_fact
from builder.agents.planning.examples.other_cases import MOST_OPTIONS, SENTENCE, option_key
from builder.agents.planning.language.meaning import share_in
from builder.agents.shapes.overview import Overview
from studio.engines.session import ModelSession


def openings_for(model: ModelSession, overview: Overview, before: Overview) -> dict[str, str]:
    """By the key of the test, and only for what is new since `before`."""
    translation, earlier = overview.capabilities.translation, before.capabilities.translation
    if translation:
        if earlier and earlier.incoming == translation.incoming:
            return {}
        sources = {"incoming": translation.incoming.source, "outgoing": translation.outgoing.source}
        return {
            key: SENTENCE if language == "English" else translated(model, SENTENCE, language)
            for key, language in sources.items()
        }
    if overview.nodes:
        sorters = [node for node in overview.nodes if node.type == "classify"][:1]
        return {
            option_key(option): _input(model, node.text, option)
            for node in sorters
            if node not in before.nodes
            for option in node.options[:MOST_OPTIONS]
        }
    found = checkable_fact(overview)
    if not found or found == checkable_fact(before):
        return {}
    question = question_for(model, *found).strip()
    return {FACT: question if question.endswith("?") and found[1] not in question else ""}


def _input(model: ModelSession, sorting: str, option: str) -> str:
    """Nothing, if it strays, copies the prompt's kiln, or has figures unlike the sample ones."""
    message = sample_input(model, sorting, option)
    return (
        message if share_in(option, message) == 1 and not re.search(r"[\d\[]|kiln", message) else ""
    )
