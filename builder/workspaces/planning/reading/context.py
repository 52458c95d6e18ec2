"""What is known so far, against which the next words are read."""

from dataclasses import dataclass

from builder.workspaces.planning.language.names import match_name
from builder.workspaces.planning.language.nouns import (
    may_be_table,
    sounds_like_field,
)
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.reading.subjects import is_named_as_table, subject_of

LONGEST_ITEM = 7  # Words, not counting what is in brackets.


@dataclass
class Context:
    words: Words
    tables: list[str]
    fields: list[str]

    def is_field(self, item: str) -> bool:
        name = self.words.without_leading(pieces.bare(item), "article")
        return sounds_like_field(name, self.words)

    def names_table(self, lead: str) -> bool:
        name = subject_of(lead, self.tables, self.words)
        sounds = may_be_table(name, self.words) or match_name(name, self.tables)
        return bool(name and (sounds or is_named_as_table(lead, self.words)))
