"""A translation agent: what one side says, in the other side's language."""

import calendar
import re

from builder.agents.planning.language.meaning import names_in
from builder.agents.runtime.dialogue.exchange import Setting
from builder.agents.runtime.dialogue.figures import unsupported
from builder.agents.runtime.dialogue.languages import looks_english, translate
from builder.agents.runtime.dialogue.meaning import likeness, words
from builder.agents.runtime.dialogue.state import Said
from builder.agents.shapes.capabilities import Direction
from builder.agents.tools.matching import fold
from builder.agents.tools.moments import WEEKDAYS
from studio.engines import embeddings

CAPITALISED_NOUNS = ("german", "luxembourgish")
NOT_NAMES = frozenset(
    [*WEEKDAYS, *words(" ".join(calendar.month_name) + " english mr mrs ms sr sra")]
)
UNCERTAIN = "[Uncertain translation]"
FOUR_WORDS = re.compile(r"(?=\b((?:[a-z]+ ){3}[a-z]+))")  # Left as they were, and no name.
SURVIVES = 0.8  # How alike a message has to be to itself, once translated there and back.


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
    doubtful = _is_doubtful(setting, said.text, text, direction)
    # The reader gets them as they were written, rather than not at all.
    text = f"{text} [{', '.join(dict.fromkeys(lost))}]" if lost else text
    return Said(
        speaker="agent", kind="translation", text=f"{text} {UNCERTAIN}" if doubtful else text
    )


def _is_doubtful(setting: Setting, original: str, text: str, direction: Direction) -> bool:
    if setting.hosted or len(words(original)) < 4:
        return False
    source, target = direction.source.lower(), direction.target.lower()
    spaced = min(original.count(" "), text.count(" ")) > 1  # Chinese is far shorter.
    if (
        fold(text) == fold(original)
        or unsupported(text, [original])
        or any(run in text for run in FOUR_WORDS.findall(original))
        or (spaced and not 0.5 <= len(text) / len(original) <= 2)
        or (target != "english" and looks_english(text, least=0.5))
    ):
        return True
    if source != "english" or not embeddings.available():  # Likeness is measured in English.
        return False
    back, _ = translate(setting.model, text, direction.target, direction.source)
    return likeness(original, back) < SURVIVES


def _names(text: str, language: str) -> list[str]:
    # A sentence's first word has its capital anyway.
    text = re.sub(r"(?:^|[.!?:]\s)\W*\w", lambda opening: opening[0].lower(), text)
    names = [name for name in names_in(text) if not NOT_NAMES.intersection(words(name))]
    whole_only = language.lower() in CAPITALISED_NOUNS
    return [name for name in names if not whole_only or " " in name]
