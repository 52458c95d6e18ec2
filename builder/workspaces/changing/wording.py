"""Finding the workspace's own names in a request, and seeing what is left."""

import re
from collections.abc import Sequence

from builder.records.plan import PlanField, PlanObject
from builder.workspaces.card.words import label_of
from builder.workspaces.changing.editor import ChangeEditor
from builder.workspaces.planning.language.names import Mention, mentions, words_of
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.revising.request import Request

MOST_WORDS_IN_A_NAME = 5


class Reader(Request):
    editor: ChangeEditor

    def __init__(self, editor: ChangeEditor, words: Words) -> None:
        super().__init__(editor, words)

    def table_mentions(self, text: str) -> list[tuple[Mention, PlanObject]]:
        """Not within brackets or quotation marks, nor within the name of a field."""
        shown, tables = pieces.masked(text), {t.name: t for t in self.editor.plan.objects}
        labels = [label_of(f) for t in tables.values() for f in t.fields if " " in label_of(f)]
        longer = mentions(shown, labels)
        return [
            (found, tables[found.name])
            for found in mentions(shown, tables, by_last_word=True)
            if not any(_is_within(found, other) for other in longer)
        ]

    def field_mentions(
        self, text: str, fields: Sequence[PlanField]
    ) -> list[tuple[Mention, PlanField]]:
        labelled = {label_of(field): field for field in fields}
        shown = pieces.masked(text)
        found = mentions(shown, labelled)
        # "The due date" will do for "Due on", and "arrival" for "Arrives on".
        for word in [] if found else re.finditer(r"[^\W\d]{3,}", shown):
            alike = [label for label in labelled if _share_stem(word[0], words_of(label))]
            if len(alike) == 1:
                found.append(Mention(alike[0], *word.span()))
        return [(each, labelled[each.name]) for each in found]

    def called(self, text: str) -> tuple[str, str]:
        """The text without "called X", and X."""
        if found := self.words.find(pieces.masked(text), "called_just"):
            return text[: found.start()].rstrip(" ,"), text[found.end() :].strip(" .\"'“”")
        return text, ""

    def is_a_name(self, text: str) -> bool:
        bare = pieces.masked(pieces.bare(text))
        fits = 0 < len(bare.split()) <= MOST_WORDS_IN_A_NAME
        return fits and not self.words.find(bare, "pronoun", "becomes", "question")


def without(text: str, *spans: Mention) -> str:
    for span in sorted(spans, key=lambda each: -each.start):
        text = text[: span.start] + re.sub(r"^('s?|\s+table)\b|^'", "", text[span.end :])
    return " ".join(text.split())


def _is_within(inner: Mention, outer: Mention) -> bool:
    shorter = inner.end - inner.start < outer.end - outer.start
    return shorter and outer.start <= inner.start and inner.end <= outer.end


def _share_stem(word: str, label: list[str]) -> bool:
    word = word.lower()
    return any(word == each or (len(each) > 4 and word[:5] == each[:5]) for each in label[:1])
