"""Finds the part of a plan that some words of feedback refer to."""

import re
from dataclasses import dataclass

from builder.records.plan import PlanField, PlanObject, PlanRelation
from builder.records.rules import describe
from builder.workspaces.planning.language.names import match_name, mentions, words_of
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.revising.editor import Editor

AROUND_A_NAME = (
    "article",
    "each",
    "about",
    "field",
    "option",
    "trailing",
    "between",
    "to",
    "filler",
)


@dataclass
class Finder:
    editor: Editor
    words: Words

    def plain(self, text: str) -> str:
        text = self.words.trimmed(text.strip(" .!?:"), *AROUND_A_NAME)
        return re.sub(r"^tables?\s+|\s+tables?$", "", text, flags=re.IGNORECASE).strip(" \"'“”")

    def tables_in(self, text: str) -> list[PlanObject]:
        found = mentions(text, self.editor.names, by_last_word=True)
        return [table for mention in found if (table := self.editor.table(mention.name))]

    def table(self, text: str) -> PlanObject | None:
        name = self.words.trimmed(self.plain(text), "table", *AROUND_A_NAME)
        table = self.editor.table(self.plain(text)) or self.editor.table(name)
        return table or (
            next(iter(self.tables_in(name)), None) if len(words_of(name)) == 1 else None
        )

    def scoped(self, text: str) -> tuple[list[PlanObject], str]:
        """The table in "the notes on Jobs" or "the job notes", and the rest of the words."""
        found = mentions(text, self.editor.names, by_last_word=True)
        if not found:
            return self.editor.plan.objects, self.plain(text)
        rest = text[: found[-1].start] + re.sub(r"^'s?|^ table", "", text[found[-1].end :])
        return self.tables_in(text)[-1:], self.plain(rest)

    def fields(self, text: str) -> list[tuple[PlanObject, PlanField]]:
        for tables, name in ((self.editor.plan.objects, self.plain(text)), self.scoped(text)):
            exact = [(t, field) for t in tables if (field := self.editor.field(t, name))]
            exact = exact or [
                (t, field)
                for t in tables
                for field in self.editor.fields(t)
                if match_name(re.sub(r" (number|address|date)$", "", name), [field.label])
            ]
            if exact:
                return self.editor.narrowed(exact, name)
        return []

    def option(self, text: str) -> tuple[PlanObject, PlanField, str] | None:
        places = []
        for table in self.tables_in(text) or self.editor.plan.objects:
            selects = [field for field in self.editor.fields(table) if field.options]
            for field in [f for f in selects if mentions(text, [f.label])] or selects:
                for found in mentions(text, field.options):
                    alone = match_name(self.plain(text), [found.name])
                    if alone or self.words.find(text, "option") or mentions(text, [field.label]):
                        places.append((table, field, found.name))
                        break
        return self.editor.narrowed(places, places[0][2])[0] if places else None

    def links(self, text: str) -> list[PlanRelation]:
        ends = {table.name for table in self.tables_in(text)}
        links = self.editor.plan.relations
        between = [link for link in links if {link.source_object, link.target_object} == ends]
        tables, name = self.scoped(text)
        name = self.words.trimmed(name, "link")
        sources = [table.name for table in tables]
        return between or [
            r for r in links if r.source_object in sources and match_name(name, [r.label])
        ]

    def rules(self, text: str) -> list[int]:
        rules = self.editor.plan.automations
        return self.closest(
            text, [f"{r.name} {r.name} {' '.join(describe(r, self.editor.plan))}" for r in rules]
        )

    def closest(self, text: str, rules: list[str]) -> list[int]:
        """The places of the rules meant: all, or the one that shares most words with the text."""
        said = self.words.split(text, "rule", *AROUND_A_NAME)
        wanted = [word for word in words_of(" ".join(said)) if len(word) > 2]
        if not wanted:
            several = re.search(r"\ball\b|s\b", text)
            return list(range(len(rules))) if len(rules) == 1 or several else []
        scores = [len(mentions(rule, wanted)) for rule in rules]
        return [scores.index(max(scores))] if any(scores) else []
