"""A request for another option of a choice field."""

import re

from builder.records.defaults import is_messaging
from builder.records.plan import PlanField, PlanObject
from builder.workspaces.card.words import label_of
from builder.workspaces.changing.wording import Reader, without
from builder.workspaces.planning.language.names import Mention, match_name, mentions, tidy
from builder.workspaces.planning.language.nouns import role_of, type_of
from builder.workspaces.planning.reading import pieces

AROUND = ("add", "holds", "article", "each", "onto", "about", "filler", "option", "field", "as")

Found = tuple[PlanObject, PlanField, list[Mention]]


class Options(Reader):
    def read(self, clause: str) -> None:
        named = self.table_mentions(clause)
        # Last, the table's name may be the option itself: "add Contact to the kinds".
        unplaced = [None] if not named or self.words.starts(clause, "add") else []
        for table_mention in [*(mention for mention, _ in reversed(named)), *unplaced]:
            tables = [t for m, t in named if m is table_mention] or self.editor.plan.objects
            text = without(clause, table_mention) if table_mention else clause
            found = self._selects(text, tables)
            if found and (new := self._new_options(text, found[0])):
                table, field, _ = self.editor.narrowed(found, label_of(found[0][1]))[0]
                self.add(table, field, new)
                return

    def add(self, table: PlanObject, field: PlanField, names: list[str]) -> None:
        if new := [name for name in names if not match_name(name, field.options)]:
            self.editor.change_field(table, field, options=[*field.options, *new])
        else:
            self.editor.proposal.notice(f"{label_of(field)} in {table.name} has “{names[0]}”.")

    def add_somewhere(self, table: PlanObject | None, clause: str, name: str) -> None:
        """To the choice field that the clause names, or has other options of. Otherwise, ask."""
        tables = [table] if table else self.editor.plan.objects
        selects = [(t, f) for t in tables for f in t.fields if f.options and not is_messaging(f)]
        likely = [(t, f) for t, f in selects if mentions(clause, [label_of(f), *f.options])]
        if choices := {f"{label_of(f)} in {t.name}": (t, f) for t, f in likely or selects}:
            self.add(*self.editor.choose(f"Where should “{name}” be an option?", choices), [name])

    def _selects(self, text: str, tables: list[PlanObject]) -> list[Found]:
        """Those that are named; else those that tell progress, if the text says "stage"."""
        selects = [(t, f) for t in tables for f in t.fields if f.options]
        shown = pieces.masked(text)
        found = [(t, f, said) for t, f in selects if (said := mentions(shown, [label_of(f)]))]
        progress = mentions(shown, self.words.phrases("status"))
        return found or [
            (t, f, progress) for t, f in selects if progress and self.words.find(f.label, "status")
        ]

    def _new_options(self, text: str, found: Found) -> list[str]:
        said = found[2][0]
        before, after = text[: said.start], text[said.end :]
        head, tail = self._trimmed(before), self._trimmed(after.strip(" :,"))
        if head and tail:  # As in "a payment status (Due, Paid)": a new field with its options.
            return []
        if head and before.rstrip().endswith(head) and self._is_a_thing(head):
            return []
        if self.words.starts(after.strip(), "field") and before.rstrip().endswith(head or "\0"):
            return []
        listed = re.sub(r"^\((.*)\)$", r"\1", head or tail)
        items = [
            p for item in pieces.items(listed, self.words) for p in self.words.split(item, "or")
        ]
        names = [tidy(self.words.without_leading(item, "article")) for item in items]
        return names if all(0 < len(name.split()) <= 4 for name in names) else []

    def _trimmed(self, text: str) -> str:
        """A word with a capital is the author's, as in "On hold", even if it is a small one."""
        text = text.strip()
        while (word := self.words.starts(text, *AROUND)) and not self._is_capital(text):
            text = text[word.end() :].lstrip(" ,:")
        while (ends := self.words.find_all(text, *AROUND)) and ends[-1].end() == len(text):
            rest = text[: ends[-1].start()].rstrip(" ,")
            if self._is_capital(text[ends[-1].start() :]) or self.words.is_a(rest, *AROUND):
                break
            text = rest
        return text

    def _is_capital(self, text: str) -> bool:
        return text[0].isupper() and not self.editor.clause.startswith(text.split()[0])

    def _is_a_thing(self, word: str) -> bool:
        """ "A payment status" is another field, where "a cancelled status" is an option."""
        is_noun = role_of(word, self.words) or type_of(word, self.words) not in (None, "checkbox")
        return word.islower() and bool(is_noun) and not word.endswith("ed")
