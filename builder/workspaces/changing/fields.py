"""A request for new fields."""

import re

from builder.records.plan import PlanObject
from builder.workspaces.card.words import label_of
from builder.workspaces.changing.wording import Reader, without
from builder.workspaces.planning.language.names import Mention
from builder.workspaces.planning.language.nouns import sounds_like_field, sounds_like_table
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.reading.columns import read_column
from builder.workspaces.planning.reading.remarks import hinted_type
from builder.workspaces.planning.wishes import WishedField

OPENING = ("add", "holds", "filler", "courtesy", "each")
OPTIONS = re.compile(r",? (?:with|having) (?:the )?(?:options|choices|values):? (.*)", re.I)
SEVERAL = re.compile(r",? (?:with|being|either) ((?:[^,]+, )+.*|.* or .*)", re.I)


class Fields(Reader):
    def read(self, clause: str) -> None:
        table, rest = self._place(clause)
        wishes = [self._wish(item) for item in self._items(rest)]
        if not wishes or not all(self.is_a_name(wish.label) for wish in wishes):
            return
        is_asked = self.words.find(clause, "add", "holds") or wishes[0].formula
        if not (is_asked if table else self._are_fields(clause, wishes)):
            return
        self.add(table, wishes)

    def add(self, table: PlanObject | None, wishes: list[WishedField]) -> None:
        tables = {each.name: each for each in self.editor.plan.objects}
        prompt = f"Which table should get “{wishes[0].label}”?"
        name = (table or self.editor.table_at_hand or self.editor.choose(prompt, tables)).name
        for wish in wishes:
            table = self.editor.table(name)
            assert table
            if target := self.editor.table(wish.target or wish.label):
                kind = "hasMany" if wish.many else "belongsTo"
                self.editor.add_link(source=name, target=target.name, kind=kind, label=wish.label)
            elif self.editor.field(table, wish.label) and not (wish.options or wish.formula):
                self.editor.proposal.notice(f"{name} has “{wish.label}” already.")
            else:
                self.editor.add_field(table, wish)

    def move(self, clause: str) -> None:
        """ "Put the email above the phone"."""
        ways = {way: self.words.find(clause, f"moving.{way}") for way in ("before", "after")}
        way = ways["before"] or ways["after"]
        if not (way and self.words.starts(clause, "moving.verb")):
            return
        found = []
        for table in self.editor.plan.objects:
            moved = self.field_mentions(clause[: way.start()], table.fields)
            fixed = self.field_mentions(clause[way.end() :], table.fields)
            if moved and fixed:
                found.append((table, moved[0][1], fixed[0][1]))
        for table, field, other in (
            self.editor.narrowed(found, label_of(found[0][1]))[:1] if found else []
        ):
            rest = [each for each in table.fields if each is not field]
            place = rest.index(other) + (not ways["before"]) if other in rest else 0
            self.editor.move_field(table, field, place - table.fields.index(field))

    def _place(self, clause: str) -> tuple[PlanObject | None, str]:
        """The table in "to bookings", "each guest needs" or "guests' birthdays", and the rest."""
        for found, table in self.table_mentions(clause):
            before, after = clause[: found.start], clause[found.end :]
            lead = self.words.without_trailing(before, "article", "each", "all")
            edges = (len(lead), len(before.rstrip()))
            ends = [f for f in self.words.find_all(before, "onto") if f.end() in edges]
            is_subject = not self.words.without_leading(before, *OPENING, "article") and (
                after.startswith(("'", ":"))
                or self.words.starts(after.strip(), *OPENING, "article")
            )
            if is_subject or ends or self.words.find(before[len(lead) :], "each"):
                start = ends[0].start() if ends else len(lead)
                after = re.sub(r"^ (records?|tables?)\b", "", after)
                cut = Mention("", start, len(clause) - len(after))
                return table, without(clause, cut).replace(" ,", ",").replace(" :", ":")
        return None, clause

    def _items(self, text: str) -> list[str]:
        text = re.sub(r"(?i)^(?:\w+ )?an? new ", "", text.strip(" :,"))
        while (word := self.words.starts(text, *OPENING)) and not self.words.starts(
            text, "question"
        ):
            text = text[word.end() :].lstrip(" :,")
        text = SEVERAL.sub(r" (\1)", OPTIONS.sub(r" (\1)", text))
        if re.search(r"[:=]", pieces.masked(text)) and not re.match(
            r"(\w+ )?(field|column)s:", text
        ):
            return [text]
        items = pieces.items(re.sub(r"^(\w+ )?(field|column)s:", "", text), self.words)
        remarks = [
            i for i in items[1:] if hinted_type(i, self.words) and i.startswith(("as ", "in "))
        ]
        return [f"{items[0]} {remarks[0]}"] if remarks and len(items) == 2 else items

    def _wish(self, item: str) -> WishedField:
        """ "A date field called Paid on" and "a field for allergies" name the field last."""
        rest, name = self.called(item)
        words = self.words
        if not name and (field := words.find(pieces.masked(item), "field")):
            after = item[field.end() :].strip()
            if about := words.starts(after, "about"):
                rest, name = item[: field.end()], after[about.end() :].strip()
            elif field.start():
                item = f"{item[: field.start()]}{after}"
        wish = read_column(name or item, words)
        if name:
            said = words.trimmed(rest, "article", "field")
            wish.required |= bool(words.find(said, "required"))
            wish.type = hinted_type(words.trimmed(said, "required"), words) or wish.type
        return wish

    def _are_fields(self, clause: str, wishes: list[WishedField]) -> bool:
        """With no table named, "add suppliers" is a table and "add a deposit" is not."""
        if not self.words.starts(clause, "add") or self.words.find(clause, "table"):
            return False
        label = wishes[0].label
        if self.words.find(clause, "field") or wishes[0].type or wishes[0].formula:
            return True
        return sounds_like_field(label, self.words) or not sounds_like_table(label, self.words)
