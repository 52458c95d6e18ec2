"""Divides a sentence into lists, each with the words that lead into it."""

import re
from dataclasses import dataclass, field

from builder.workspaces.planning.language.names import is_plural, match_name, mentions, words_of
from builder.workspaces.planning.language.nouns import (
    may_be_table,
    mostly_fields,
    sounds_like_field,
    sounds_like_table,
    type_of,
)
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.reading.columns import hinted_type, is_arithmetic
from builder.workspaces.planning.reading.subjects import is_named_as_table, subject_of

LONGEST_ITEM = 7  # Words, not counting what is in brackets.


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


@dataclass
class Grouper:
    words: Words
    tables: list[str]
    fields: list[str]

    def groups(self, clause: str, *, in_table: bool) -> list[Group]:
        groups = [Group(None)]
        for item in self._with_choices_gathered(pieces.items(clause, self.words), in_table):
            self._place(item, groups, in_table)
        return [group for group in groups if group.items or group.said]

    def _place(self, item: str, groups: list[Group], in_table: bool) -> None:
        last = groups[-1]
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
        headed = (short or self._names_table(group.lead)) and not self.words.find(
            group.lead, "tables"
        )
        return in_table or headed or any(map(self._is_field, group.items))

    def _describes_last(self, item: str, group: Group) -> bool:
        """ "The walks, which have a date" is a list about walks."""
        rest = self.words.without_leading(item, "relative")
        opens = self.words.starts(rest, "holds" if rest != item else "with")
        if not opens or not group.items or not self._names_table(group.items[-1]):
            return False
        name = subject_of(group.items[-1], self.tables, self.words)
        return is_plural(name) or not any(map(self._is_field, group.items))

    def _is_field(self, item: str) -> bool:
        name = self.words.without_leading(pieces.bare(item), "article")
        return sounds_like_field(name, self.words)

    def _is_clause(self, item: str) -> bool:
        name = pieces.bare(item)
        if self.words.starts(name, "question") or is_arithmetic(item, self.words):
            return False
        if self.words.starts(name, "pronoun"):
            return not self._is_field(
                self.words.without_leading(name, "filler", "holds", "pronoun")
            )
        two_tables = len(mentions(name, self.tables)) > 1
        return two_tables or len(name.split()) > LONGEST_ITEM

    def _names_table(self, lead: str) -> bool:
        name = subject_of(lead, self.tables, self.words)
        sounds = may_be_table(name, self.words) or match_name(name, self.tables)
        return bool(name and (sounds or is_named_as_table(lead, self.words)))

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
            listed = self._with_choices_gathered(pieces.items(inside[0], self.words), True)
            return Group(before, [*listed, *filter(None, [after])], marked=True, closed=True), ""
        if self.words.starts(item, "each", "about") and self._is_only_subject(item):
            return Group(item), ""
        return None

    def _is_only_subject(self, item: str) -> bool:
        name = subject_of(item, self.tables, self.words)
        left = self.words.without_leading(item, "each", "about", "article")
        return self._names_table(item) and len(words_of(left)) == len(words_of(name))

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
                and self._is_field(lead)
            )
        remark = hinted_type(first, self.words) or self.words.starts(first, "belongs")
        several = is_plural(lead) and type_of(lead, self.words) is None
        return self._names_table(lead) and self._is_field(first) and (several or not remark)

    def _holds_fields(self, name: str, inside: str, listing: bool) -> bool:
        """Whether the brackets hold a table's fields, and not a field's choices or type."""
        listed = [pieces.bare(item) for item in pieces.items(inside, self.words)]
        name = self.words.without_trailing(name, "technical")
        telling = [item for item in listed if type_of(item, self.words) != "checkbox"]
        fields = mostly_fields(telling, self.words)
        is_table = may_be_table(self.words.without_leading(name, "article"), self.words)
        if listing:
            hints = all(hinted_type(item, self.words) for item in listed)
            likely = is_table or (not self._is_field(name) and all(map(self._is_field, listed)))
            return len(listed) > 1 and fields and likely and (is_plural(name) or not hints)
        if len(listed) > 1 and fields:
            return is_table or is_plural(name) or not self._is_field(name)
        amends = match_name(name, self.fields) and not match_name(name, self.tables)
        if amends or (self._is_field(name) and not is_table):
            return False
        short = all(len(item.split()) <= LONGEST_ITEM for item in listed)
        return fields or (len(listed) > 1 and short)

    def _opening_by_word(self, item: str, before: str, listing: bool) -> tuple[Group, str] | None:
        cues = self._cues(before)
        starts = [0, *(cue.end() for cue in cues)]
        named = [
            cue
            for cue, start in zip(cues, starts, strict=False)
            if self._names_table(before[start : cue.start()])
        ]
        if not cues or (listing and not named):
            return None
        cue = named[-1] if named else cues[0]
        start = starts[cues.index(cue)] if len(named) > 1 else 0
        rest = self._after_cues(item[cue.end() :])
        if not named and rest != (inner := pieces.bracketed(rest))[0] and inner[0]:
            if opened := self._opening(rest, listing):  # "I need Customers (name, phone)"
                return opened
        return Group(
            item[start : cue.start()].strip(), cue=item[cue.start() : len(item) - len(rest)]
        ), rest

    def _cues(self, text: str) -> list[re.Match[str]]:
        """Words such as "with" and "has", unless they are part of a name: "a list price"."""
        cues = self.words.find_all(text, "holds")
        followed = {cue.start() - 1 for cue in cues if cue[0] in ("with", "have")}
        articles = {found.end() + 1 for found in self.words.find_all(text, "article")}
        return [
            cue
            for cue in cues
            if not (cue.end() in followed and cue[0].endswith("s") and cue[0] != "columns")
            and not (cue.start() in articles and not self.words.is_a(cue[0], "field"))
        ]

    def _after_cues(self, rest: str) -> str:
        """Skip the rest of "need to keep track of", but not the first word of "first name"."""
        rest = rest.strip()
        while found := self.words.starts(rest, "holds", "filler"):
            if (
                self._is_field(rest)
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

    def _with_choices_gathered(self, items: list[str], in_table: bool) -> list[str]:
        """Put the choices of "status can be new, paid or sent" in brackets after their field."""
        gathered: list[str] = []
        waiting = list(items)
        while waiting:
            item = waiting.pop(0)
            start = self._start_of_choices(item, in_table)
            if not start:
                gathered.append(item)
                continue
            name, choices = start[0], [start[1]]
            while waiting and not self._ends_choices(choices[-1], waiting[0], alone=not gathered):
                choices.append(waiting.pop(0))
            listed = ", ".join(choices)
            if len(choices) == 1 and not (
                self.words.find(listed, "or", "to") or re.search("[/|→]", listed)
            ):
                gathered.append(item)
                continue
            if self.words.find(item, "stages"):
                listed = ", ".join(filter(None, self.words.split(listed, "to", "then")))
            if not name and gathered:
                name = gathered.pop()
            gathered.append(f"{name} ({listed})")
        return gathered

    def _ends_choices(self, last: str, following: str, *, alone: bool) -> bool:
        if (
            self.words.find(last, "or")
            or "/" in last
            or pieces.bare(following) != following.strip("\"'“”.")
        ):
            return True
        kind = type_of(following, self.words)
        is_field = kind not in (None, "checkbox") and not re.fullmatch(r"\w+ed", following) and not self.words.find(following, "or")
        wordy = self.words.starts(following, "article", "pronoun", "each") and len(following) > 2
        return bool((is_field and not alone) or wordy or len(following.split()) > LONGEST_ITEM)

    def _start_of_choices(self, item: str, in_table: bool) -> tuple[str, str] | None:
        """The words that name a field, and the first of its choices."""
        shown = pieces.masked(item)
        cues = [*self.words.find_all(shown, "choice", "stages"), *pieces.LABEL_END.finditer(shown)]
        cues += re.finditer(r"(?<=status) of |(?<=stage) of ", shown)
        for cue in sorted(cues, key=lambda found: found.start()):
            name = self.words.without_trailing(item[: cue.start()], "filler", "choice")
            first = self.words.without_leading(item[cue.end() :].strip(" :"), "choice").strip(" :")
            if not first or (is_arithmetic(pieces.masked(first), self.words) and "/" not in first):
                return None
            if self._takes_choices(name, cue[0], first, in_table):
                return name, first
            if self.words.is_a(cue[0], "stages") and self._names_table(name):
                if not mentions(first, self.tables) and not self.words.starts(first, "belongs"):
                    return f"{name} {self.words.say('status')}", first
        return None

    def _takes_choices(self, name: str, cue: str, first: str, in_table: bool) -> bool:
        if not name:
            return self.words.is_a(cue, "stages") or " " in cue or cue == "either"
        last = (pieces.labelled(name) or ("", name))[1] or name
        last = self.words.without_leading(self.words.split(last, "holds")[-1] or last, "article")
        if match_name(last, self.tables) or self.words.is_a(last, "field"):
            return False
        if type_of(last, self.words) in ("select", "multi_select"):
            return not (is_plural(last) and self._is_field(first))
        if not cue.strip()[:1].isalpha() and in_table:
            return not self._is_field(first) or bool(hinted_type(first, self.words))
        if match_name(last, self.fields) or "one of" in cue or cue == "either":
            return True
        return bool(mentions(last, self.fields)) and not self._names_table(last)
