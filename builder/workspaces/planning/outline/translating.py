"""Puts what comes from an English template into the author's language."""

from builder.workspaces.planning import asks
from builder.workspaces.planning.language.names import WORD, match_name, tidy
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.wishes import Wishes
from studio.engines.session import ModelSession

AT_ONCE = 20


def translated(model: ModelSession, texts: list[str], words: Words) -> dict[str, str]:
    """Each text in the author's language: from the vocabulary if it is there, or by the model."""
    found = {text: words.say(text.lower(), "") for text in texts if text}
    unknown = [text for text, known in found.items() if not known]
    for at in range(0, len(unknown), AT_ONCE):
        found |= asks.translate(model, unknown[at : at + AT_ONCE], words.setting("name"))
    return {text: " ".join(new.split()) or text for text, new in found.items()}


def translate_outline(model: ModelSession, wishes: Wishes, text: str, words: Words) -> None:
    ours = [table for table in wishes.tables if not table.listed]
    found = translated(model, [part for t in ours for part in (t.name, t.description)], words)
    names: dict[str, str] = {}
    for table in ours:
        name = tidy(found[table.name])
        name = tidy(match_name(name, WORD.findall(text)) or name)
        names[table.name] = table.name if not name or match_name(name, names.values()) else name
        table.name, table.description = names[table.name], found.get(table.description, "")
    for link in wishes.links:
        link.source, link.target = (
            names.get(link.source, link.source),
            names.get(link.target, link.target),
        )
        link.label = "" if link.example else link.label
