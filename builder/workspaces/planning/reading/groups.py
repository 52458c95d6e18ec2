"""Divides a sentence into lists, each with the words that lead into it."""

import re
from dataclasses import dataclass, field

from builder.workspaces.planning.language.names import is_plural, match_name, mentions, words_of
from builder.workspaces.planning.language.nouns import (
    may_be_table,
    mostly_fields,
    sounds_like_table,
    type_of,
)
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.reading.choices import ChoiceGatherer
from builder.workspaces.planning.reading.context import LONGEST_ITEM
from builder.workspaces.planning.reading.remarks import hinted_type, is_arithmetic
from builder.workspaces.planning.reading.subjects import subject_of


@dataclass
class Group:
    lead: str | None  # None where nothing leads into the items.
    items: list[str] = field(default_factory=list)
    marked: bool = False  # By a colon or brackets, and not by a word such as "with".
    closed: bool = False
    cue: str = ""  # Such as "has" or "need to keep".

    @property
    def said(self) -> str:
        return f"{self.lead or ''} {self.cue}".strip()


class Grouper(ChoiceGatherer):
    def groups(self, clause: str, *, in_table: bool) -> list[Group]:
        groups = [Group(None)]
        for item in self.with_choices_gathered(pieces.items(clause, self.words), in_table):
            self._place(item, groups, in_table)
        return [group for group in groups if group.items or group.said]

    def _place(self, item: str, groups: list[Group], in_table: bool) -> None:
        last = groups[-1]
        item = re.sub(r"^where (?=each |every )", "", item)
        listing = self._lists_fields(last, in_table)
        if self._describes_last(item, last):
            item = f"{last.items.pop()} {self.words.without_leading(item, 'relative')}"
            listing = False
        if opened := self._opening(item, listing):
            group, rest = opened
            groups.append(group)
            if group.marked:
                for part in pieces.items(rest, self.words):
                    self._place(part, groups, in_table=False)
            elif rest:
                group.items.append(rest)
        elif last.closed or (last.lead is not None and self._is_clause(item)):
            groups.append(Group(None, [item]))
        else:
            plain = self.words.without_leading(item, "pronoun", "filler", "holds")
            last.items.append(plain if listing and self.words.starts(item, "pronoun") else item)

    def _lists_fields(self, group: Group, in_table: bool) -> bool:
        if group.lead is None or group.closed:
            return in_table and not group.closed
        short = group.marked and len(group.lead.split()) <= 2
        headed = (short or self.names_table(group.lead)) and not self.words.find(
            group.lead, "tables"
        )
        return in_table or headed or any(map(self.is_field, group.items))

    def _describes_last(self, item: str, group: Group) -> bool:
        """ "The walks, which have a date" is a list about walks."""
        rest = self.words.without_leading(item, "relative")
        opens = self.words.starts(rest, "holds" if rest != item else "with")
        if not opens or not group.items or not self.names_table(group.items[-1]):
            return False
        name = subject_of(group.items[-1], self.tables, self.words)
        return is_plural(name) or not any(map(self.is_field, group.items))

    def _is_clause(self, item: str) -> bool:
        name = pieces.bare(item)
        if self.words.starts(name, "question") or is_arithmetic(item, self.words):
            return False
        if self.words.starts(name, "pronoun"):
            return not self.is_field(self.words.without_leading(name, "filler", "holds", "pronoun"))
        two_tables = len(mentions(name, self.tables)) > 1
        return two_tables or len(name.split()) > LONGEST_ITEM

    def _opening(self, item: str, listing: bool) -> tuple[Group, str] | None:
        """A new list that this item begins, and the rest of the item."""
        if parts := pieces.labelled(item):
            lead, rest = parts
            if self._is_label_of_list(lead, rest, listing, arrow=" → " in item):
                return Group(lead, marked=True), rest
            return None
        before, inside, after = pieces.bracketed(item)
        if self.words.starts(before, "question"):
            return None
        if opened := self._opening_by_word(item, before, listing):
            return opened
        if inside and before and self._holds_fields(before, inside[0], listing):
            listed = self.with_choices_gathered(pieces.items(inside[0], self.words), True)
            return Group(before, [*listed, *filter(None, [after])], marked=True, closed=True), ""
        if self.words.starts(item, "each", "about") and self._is_only_subject(item):
            return Group(item), ""
        return None

    def _is_only_subject(self, item: str) -> bool:
        name = subject_of(item, self.tables, self.words)
        left = self.words.without_leading(item, "each", "about", "article")
        return self.names_table(item) and len(words_of(left)) == len(words_of(name))

    def _is_label_of_list(self, lead: str, rest: str, listing: bool, *, arrow: bool) -> bool:
        first = pieces.bare(rest)
        if self.words.is_a(lead, "field"):
            return True
        if arrow and (match_name(first, self.tables) or sounds_like_table(first, self.words)):
            return False
        if not listing:
            known = match_name(lead, self.fields) and not match_name(lead, self.tables)
            return not known and not (
                "=" not in rest
                and is_arithmetic(pieces.masked(rest), self.words)
                and self.is_field(lead)
            )
        remark = hinted_type(first, self.words) or self.words.starts(first, "belongs")
        several = is_plural(lead) and type_of(lead, self.words) is None
        return self.names_table(lead) and self.is_field(first) and (several or not remark)

    def _holds_fields(self, name: str, inside: str, listing: bool) -> bool:
        """Whether the brackets hold a table's fields, and not a field's choices or type."""
        listed = [pieces.bare(item) for item in pieces.items(inside, self.words)]
        name = self.words.without_trailing(name, "technical")
        telling = [item for item in listed if type_of(item, self.words) != "checkbox"]
        fields = mostly_fields(telling, self.words)
        is_table = may_be_table(self.words.without_leading(name, "article"), self.words)
        if listing:
            hints = all(hinted_type(item, self.words) for item in listed)
            likely = is_table or (not self.is_field(name) and all(map(self.is_field, listed)))
            return len(listed) > 1 and fields and likely and (is_plural(name) or not hints)
        if len(listed) > 1 and fields:
            return is_table or is_plural(name) or not self.is_field(name)
        amends = match_name(name, self.fields) and not match_name(name, self.tables)
        if amends or (self.is_field(name) and not is_table):
            return False
        short = all(len(item.split()) <= LONGEST_ITEM for item in listed)
        return fields or (len(listed) > 1 and short)

    def _opening_by_word(self, item: str, before: str, listing: bool) -> tuple[Group, str] | None:
        cues = self._cues(before)
        starts = [0, *(cue.end() for cue in cues)]
        named = [
            cue
            for cue, start in zip(cues, starts, strict=False)
            if self.names_table(before[start : cue.start()])
        ]
        if not cues or (listing and not named):
            return None
        cue = named[-1] if named else cues[0]
        start = starts[cues.index(cue)] if len(named) > 1 else 0
        rest = self._after_cues(item[cue.end() :])
        name, inside, _ = pieces.bracketed(rest)
        if not named and name and inside and (opened := self._opening(rest, listing)):
            return opened  # As in "I need Customers (name, phone)".
        said = item[cue.start() : len(item) - len(rest)]
        return Group(item[start : cue.start()].strip(), cue=said), rest

    def _cues(self, text: str) -> list[re.Match[str]]:
        """Words such as "with" and "has", unless they are part of a name: "a list price"."""
        cues = self.words.find_all(text, "holds")
        followed = {cue.start() - 1 for cue in cues if cue[0] in ("with", "have")}
        articles = {found.end() + 1 for found in self.words.find_all(text, "article")}
        return [
            cue
            for cue in cues
            if not (cue.end() in followed and cue[0].endswith("s") and cue[0] != "columns")
            and text[cue.start()] != "à"
            and not (cue.start() in articles and not self.words.is_a(cue[0], "field"))
        ]

    def _after_cues(self, rest: str) -> str:
        """Skip the rest of "need to keep track of", but not the first word of "first name"."""
        rest = rest.strip()
        while found := self.words.starts(rest, "holds", "filler"):
            if (
                self.is_field(rest)
                and found[0] not in ("to", "just", "only", "be")
                and not (
                    self.words.starts(rest[found.end() :].strip(), "article", "holds", "filler")
                    or self.words.is_a(found[0], "track")
                )
            ):
                break
            if self.words.starts(rest, "question", "many"):
                break
            rest = rest[found.end() :].strip()
        return rest
