"""Puts what comes from an English template into the author's language."""

from builder.workspaces.planning import asks
from builder.workspaces.planning.language.glossary import glossary
from builder.workspaces.planning.language.names import match_name, tidy
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.wishes import WishedTable, Wishes
from studio.engines.session import ModelSession

AT_ONCE = 20


def translated(model: ModelSession, texts: list[str], words: Words) -> dict[str, str]:
    """Each text in the author's language: from the vocabulary if it is there, or by the model."""
    known = glossary(words.language)
    found = {text: known.get(text) or words.say(text.lower(), "") for text in texts if text}
    unknown = [text for text, new in found.items() if not new]
    for at in range(0, len(unknown), AT_ONCE):
        found |= asks.translate(model, unknown[at : at + AT_ONCE], words.setting("name"))
    return {text: " ".join(new.split()) or text for text, new in found.items()}


def translate_outline(model: ModelSession, wishes: Wishes, words: Words) -> None:
    ours = [table for table in wishes.tables if not table.listed]
    found = translated(model, [table.name for table in ours], words)
    names: dict[str, str] = {}
    for table in ours:
        name = tidy(found[table.name])
        names[table.name] = table.name if not name or match_name(name, names.values()) else name
        table.name, table.description = names[table.name], _some_fields(table, words)
    for link in wishes.links:
        link.source = names.get(link.source, link.source)
        link.target = names.get(link.target, link.target)
        link.label = "" if link.example else link.label


def _some_fields(table: WishedTable, words: Words) -> str:
    """They describe a table as well as a sentence would, and need no model."""
    labels = [field.label for field in table.example.fields] if table.example else []
    known = (
        glossary(words.language).get(label) or words.say(label.lower(), "") for label in labels
    )
    return ", ".join(list(filter(None, known))[:5])
