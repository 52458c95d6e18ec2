"""Feedback that asks for a new table, field or option."""

import re
from functools import partial

from builder.records.plan import PlanObject
from builder.workspaces.planning.language.names import match_name, tidy
from builder.workspaces.planning.language.nouns import sounds_like_field, sounds_like_table
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.reading.subjects import subject_of
from builder.workspaces.planning.revising.merging import Merger
from builder.workspaces.planning.revising.request import Request


class Adding(Request):
    def read(self, clause: str) -> None:
        verb = self.words.starts(clause, "add")
        rest = (
            self.words.without_leading(clause[verb.end() :], "to", "add", "track") if verb else ""
        )
        if not rest or self.words.starts(self.find.plain(rest), "link"):
            return
        for found in reversed(self.words.find_all(pieces.masked(rest), "onto")):
            where, *about = re.split(
                r"\s*(?:,|(?=[(=])|(?=\bwith\b))\s*", rest[found.end() :], maxsplit=1
            )
            what = " ".join([rest[: found.start()].strip(), *about])
            what = re.sub(r" with (?:the )?(?:options|choices):? (.*)", r" (\1)", what)
            if self.changed_by(partial(self._add_to, what, where)):
                return
        if option := self.words.find(rest, "option"):
            self._add_to(rest[: option.start()] + rest[option.end() :], "status")
        elif self.words.find(rest, "field") or sounds_like_field(
            self.find.plain(pieces.bare(rest)), self.words
        ):
            self._add_to(
                rest,
                " ".join(t.name for t in self.find.tables_in(rest)[:1] or self._likeliest_table()),
            )
        else:
            self.add_tables(f"table {rest}" if self.words.find(clause, "track_verb") else rest)

    def _likeliest_table(self) -> list[PlanObject]:
        tables = self.editor.plan.objects
        return tables if len(tables) == 1 else []

    def _add_to(self, what: str, where: str) -> None:
        if self.words.find(what, "belongs") or re.search(r"\btable\b", what):
            return
        table = self.find.table(where)
        as_status = (
            table
            and re.search(r"\w (status|stage|option)\s*$", what)
            and not self.words.is_a(self.find.plain(what), "option")
        )
        selects = [
            (t, f)
            for t, f in self.find.fields(f"{where} status" if as_status else where)
            if f.options
        ]
        if selects and (as_status or not table):
            table, field = selects[0]
            named = (
                tidy(self.find.plain(re.sub(r"\bstatus\b", "", item)))
                for item in pieces.items(what, self.words)
            )
            new = [name for name in named if name and not match_name(name, field.options)]
            self.editor.change_field(table, field, options=[*field.options, *new])
        elif table:
            listed = self.words.without_leading(what, "article", "field", "called_just", "about")
            self.read_as_brief(f"Table {table.name}:\n- {listed}")

    def add_tables(self, rest: str) -> None:
        merger = Merger(self.editor, self.words)
        merger.reader.read(rest)
        if merger.wishes.names == self.editor.names:
            first, *_ = self.words.split(pieces.bare(rest), "belongs", "holds", "pronoun")
            for item in pieces.items(first, self.words):
                name = subject_of(item, self.editor.names, self.words)
                if sounds_like_table(name, self.words) or (name and self.words.find(item, "table")):
                    merger.wishes.add_table(name)
        merger.apply()
