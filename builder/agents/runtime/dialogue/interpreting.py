"""A translation agent: what one side says, in the other side's language."""

import re

from builder.agents.planning.language.meaning import names_in
from builder.agents.runtime.dialogue.exchange import Setting
from builder.agents.runtime.dialogue.languages import translate
from builder.agents.runtime.dialogue.meaning import words
from builder.agents.runtime.dialogue.state import Said

CAPITALISED_NOUNS = ("german", "luxembourgish")
NOT_NAMES = frozenset(
    [
        "monday",
        "tuesday",
        "wednesday",
        "thursday",
        "friday",
        "saturday",
        "sunday",
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "july",
        "august",
        "september",
        "october",
        "november",
        "december",
        "english",
        "mr",
        "mrs",
        "ms",
        "sr",
        "sra",
    ]
)


def interpret(setting: Setting, said: Said) -> Said:
    translation = setting.config.capabilities.translation
    assert translation is not None
    direction = translation.outgoing if said.speaker == "rep" else translation.incoming
    how = [stage.instructions for stage in direction.stages if stage.type == "translate"]
    if setting.hosted:  # A small model would translate the rules along with the message.
        how += [setting.config.capabilities.tone, *setting.config.rules]
    text, lost = translate(
        setting.model,
        said.text,
        direction.source,
        direction.target,
        keep=[*translation.keep, *_names(said.text, direction.source)],
        how=" ".join(filter(None, how)),
    )
    # The reader gets them as they were written, rather than not at all.
    text = f"{text} [{', '.join(dict.fromkeys(lost))}]" if lost else text
    return Said(speaker="agent", kind="translation", text=text)


def _names(text: str, language: str) -> list[str]:
    # A sentence's first word has its capital anyway.
    text = re.sub(r"(?:^|[.!?:]\s)\W*\w", lambda opening: opening[0].lower(), text)
    names = [name for name in names_in(text) if not NOT_NAMES.intersection(words(name))]
    whole_only = language.lower() in CAPITALISED_NOUNS
    return [name for name in names if not whole_only or " " in name]
