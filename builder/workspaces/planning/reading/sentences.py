"""Reads one sentence at a time into wishes, remembering which table is being talked about."""

import re
from dataclasses import dataclass, field

from builder.workspaces.planning.language.names import (
    is_plural,
    match_name,
    mentions,
    words_of,
)
from builder.workspaces.planning.language.nouns import (
    may_be_table,
    mostly_fields,
    mostly_tables,
    sounds_like_field,
    sounds_like_table,
)
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.reading.amendments import amend
from builder.workspaces.planning.reading.columns import read_column
from builder.workspaces.planning.reading.groups import LONGEST_ITEM, Group, Grouper
from builder.workspaces.planning.reading.refusals import without_refusals
from builder.workspaces.planning.reading.rules import is_rule
from builder.workspaces.planning.reading.subjects import (
    is_named_as_table,
    subject_of,
    take_trade,
    workspace_name,
)
from builder.workspaces.planning.wishes import WishedField, WishedTable, Wishes

CLAUSE_END = re.compile(r";|\s[/|]\s(?=[^,/|]{1,40}[:(])")
FEWEST_IN_A_LIST = 3  # Fewer tables than this, named in passing, are a goal and not a list.


def _clauses(sentence: str) -> list[str]:
    """Semicolons between bare names are commas."""
    clauses = pieces.split(sentence, CLAUSE_END)
    names = all(len(pieces.bare(c).split()) <= 3 and not re.search("[,:]", c) for c in clauses[1:])
    return [", ".join(clauses)] if names and "," not in pieces.masked(sentence) else clauses


@dataclass
class SentenceReader:
    words: Words
    wishes: Wishes = field(default_factory=Wishes)
    topic: str = ""  # What "it" or "they" would mean.
    remarks: list[tuple[str, str]] = field(default_factory=list)  # Each with its topic.
    unread: list[str] = field(default_factory=list)  # Lists that code could not place.

    unnamed: list[list[WishedField]] = field(default_factory=list)  # Fields with no table.

    def read(self, text: str, table: WishedTable | None = None) -> None:
        """Read a line, which stands under the heading of `table` if one is given."""
        for sentence in pieces.sentences(text):
            if is_rule(sentence, self.words):
                self._read_rules(sentence)
                continue
            if not table:
                sentence = self._without_introduction(sentence)
            current = table
            for clause in _clauses(sentence):
                current = self._read_clause(
                    without_refusals(clause, self.wishes, self.words), current, table
                )

    def add_fields(self, table: WishedTable, fields: list[WishedField]) -> None:
        for wished in fields:
            if any(map(str.isalnum, wished.label)) and not self.words.is_a(
                wished.label, "trailing"
            ):
                table.add(wished)
        table.listed = self.wishes.listed = True
        self.topic = table.name

    def _read_rules(self, sentence: str) -> None:
        parts = pieces.split(sentence, ";")
        several = all(is_rule(part, self.words) for part in parts)
        self.wishes.rules += parts if several else [sentence]

    def _without_introduction(self, sentence: str) -> str:
        if name := workspace_name(sentence, self.words):
            self.wishes.name = name
            sentence = sentence.replace(name, "", 1)
        if self.wishes.trade or self.wishes.tables:
            return sentence
        self.wishes.trade, sentence = take_trade(sentence, self.words)
        return sentence

    def _read_clause(
        self, clause: str, current: WishedTable | None, heading: WishedTable | None
    ) -> WishedTable | None:
        """Returns the table whose list of fields the next clause may carry on."""
        labels = [wished.label for table in self.wishes.tables for wished in table.fields]
        grouper = Grouper(self.words, self.wishes.names, labels)
        parts = pieces.labelled(clause)
        restarts = not heading and parts and not sounds_like_field(parts[0], self.words)
        for group in grouper.groups(clause, in_table=current is not None and not restarts):
            if group.lead is None:
                self._read_loose(group.items, current, clause)
            else:
                current = self._read_list(group, clause, current)
                current = heading if group.closed else current
        return current

    def _read_loose(self, items: list[str], table: WishedTable | None, clause: str) -> None:
        """Items that nothing leads into: fields under a heading, amendments, or remarks."""
        if table:
            self._add_items(table, items)
            return
        left = [item for item in items if not amend(item, self.topic, self.wishes, self.words)]
        names = [self._name(item) for item in left]
        if len(left) > 1 and self.words.find(left[0], "tables", "build"):
            names[0] = self._table_name(left[0]) or names[0]  # "Set up tables for members, plans"
        terse = len(left) > 1 and all(len(name.split()) <= 3 for name in names)
        if terse and mostly_tables(names, self.words) and not self.words.find(clause, "belongs"):
            self._add_tables(Group("", left), clause)
        elif terse and mostly_fields(names, self.words):
            self._read_list(Group("", left), clause, None)
        elif left:
            self._remark(", ".join(left), clause)

    def _remark(self, text: str, clause: str) -> None:
        self.remarks.append((text, self.topic))
        subject = subject_of(pieces.items(text, self.words)[0], self.wishes.names, self.words)
        if sounds_like_table(subject, self.words) or match_name(subject, self.wishes.names):
            self.topic = subject
        if len(pieces.items(text, self.words)) >= FEWEST_IN_A_LIST and clause not in self.unread:
            self.unread.append(clause)

    def _name(self, item: str) -> str:
        return self.words.without_leading(pieces.bare(item), "article", "leading")

    def _read_list(
        self, group: Group, clause: str, current: WishedTable | None
    ) -> WishedTable | None:
        lead = group.said
        subject = subject_of(group.lead or "", self.wishes.names, self.words)
        if self.words.is_a(subject, "section"):
            self._read_loose(group.items, None, clause)
            return None
        if not group.items:
            self.topic = subject or self.topic
            return self.wishes.table(subject) if subject else None
        if self._lists_tables(group, subject):
            self._add_tables(group, clause)
            return None
        table = self._table_for(group, subject, current)
        if table:
            self._add_items(table, group.items)
            if len(mentions(lead, self.wishes.names)) > 1 or self.words.find(lead, "belongs"):
                earlier = " and ".join(self.wishes.names[-3:-1])
                self.remarks.append((re.sub(r"\b(them|the two|both)\b", earlier, lead), table.name))
        elif not subject and self._is_row_of_headers(group):
            self.unnamed.append([read_column(item, self.words) for item in group.items])
        else:
            self._remark(f"{lead} {', '.join(group.items)}".strip(), clause)
        return table

    def _is_row_of_headers(self, group: Group) -> bool:
        said_so = not group.said or self.words.find(group.said, "field")
        names = [self._name(item) for item in group.items]
        return bool(said_so) and len(names) >= FEWEST_IN_A_LIST and mostly_fields(names, self.words)

    def _lists_tables(self, group: Group, subject: str) -> bool:
        lead, names = group.said, [self._name(item) for item in group.items]
        if self.wishes.table(subject) or self.words.find(lead, "each", "field"):
            return False
        if self.words.find(lead, "tables") or self.words.find(names[0], "table"):
            return not mostly_fields([self._table_name(item) for item in group.items], self.words)
        if sounds_like_table(subject, self.words) or (
            not subject and self.words.find(lead, "owns") and self.topic
        ):
            return False
        return mostly_tables(names, self.words)

    def _table_name(self, item: str) -> str:
        return subject_of(pieces.bare(item), self.wishes.names, self.words)

    def _add_tables(self, group: Group, clause: str) -> None:
        said_so = self.words.find(f"{group.said} {group.items[0]}", "table", "only")
        wondering = any(self.words.starts(item, "question") for item in group.items)
        in_passing = (
            self.words.find(clause, "trouble") or wondering or len(group.items) < FEWEST_IN_A_LIST
        )
        for item in group.items:
            name = self._table_name(item)
            if group.marked and re.search(r"[<>]|[^\w\s\x00-\u2bff]", item):
                name = pieces.bare(item)  # Markup or an emoji is part of the name.
            plain = len(self._name(item).split()) <= 3 and not self.words.starts(item, "question")
            stray = in_passing and self.words.classify_exactly(name, "stray")
            short = len(pieces.bare(item).split()) <= LONGEST_ITEM
            if name and short and (said_so or (plain and not stray)):
                self.topic = self.wishes.add_table(name).name
            if not plain:
                self.remarks.append((item, self.topic))
        terse = not group.said and len(group.items) > 1
        self.wishes.listed |= bool(said_so or terse or not in_passing) and bool(self.wishes.tables)

    def _table_for(
        self, group: Group, subject: str, current: WishedTable | None
    ) -> WishedTable | None:
        """The table whose fields the group lists, if there is reason to think that it does."""
        lead = group.said
        if not subject and (owner := self._take_trailing_owner(group)):
            subject, lead = owner, f"{lead} {self.words.phrases('each')[0]}"
        if not group.marked and not self.wishes.listed and self.words.find(lead, "wondering"):
            return None
        names = [self._name(item) for item in group.items]
        # "Who paid and when" is a question that a goal asks, and not a list of fields.
        plain = [name for name in names if not self.words.starts(name, "question")]
        fields = mostly_fields(names, self.words) and (
            self.wishes.listed or mostly_fields(plain, self.words)
        )
        if not subject:
            belongs = self.words.find(lead, "owns", "field", "with")
            about = belongs or (fields and (self.wishes.tables or is_plural(self.topic)))
            if current or not self.topic or not about:
                return current
            return self.wishes.add_table(self.topic) if fields else self.wishes.table(self.topic)
        short = all(len(name.split()) <= LONGEST_ITEM for name in names)
        if (known := self.wishes.table(subject) or self._shortened(subject)) and (fields or short):
            return known
        named = is_named_as_table(lead, self.words)
        likely = may_be_table(subject, self.words)
        heading = group.marked and len(words_of(lead)) <= len(words_of(subject)) + 2
        several = len(names) > 1 or self.wishes.listed
        if (fields and (heading or (several and (named or likely)))) or (
            short
            and len(names) > 1
            and (heading or named)
            and (likely or not self.words.english or self.wishes.tables)
        ):
            return self.wishes.add_table(subject)
        if (
            likely
            and short
            and len(names) > 1
            and self.wishes.listed
            and self.words.find(group.cue, "with", "owns")
        ):
            return self.wishes.add_table(subject)
        if fields and len(names) >= FEWEST_IN_A_LIST and self.topic and not is_plural(subject):
            return self.wishes.add_table(self.topic)
        return None

    def _shortened(self, subject: str) -> WishedTable | None:
        """The table, named earlier and still without fields, that "visit" is short for."""
        bare = [table.name for table in self.wishes.tables if not table.fields]
        found = mentions(subject, bare, by_last_word=True) if len(words_of(subject)) == 1 else []
        return self.wishes.table(found[0].name) if found else None

    def _take_trailing_owner(self, group: Group) -> str:
        """The table in "the name and phone of each customer"."""
        last = group.items[-1]
        found = self.words.find(pieces.masked(last), "each")
        if not found or not found.start() or found[0] == "per":
            return ""
        group.items[-1] = self.words.without_trailing(last[: found.start()], "about")
        return subject_of(last[found.start() :], self.wishes.names, self.words)

    def _add_items(self, table: WishedTable, items: list[str]) -> None:
        fields = []
        for item in items:
            name = pieces.bare(item)
            wished = read_column(item, self.words)
            about_itself = mentions(name, [table.name]) and self.words.find(name, "belongs", "each")
            if about_itself or (len(wished.label.split()) > LONGEST_ITEM - 2 and not wished.type):
                self.remarks.append((item, table.name))
            else:
                fields.append(wished)
        was_listed = table.listed
        self.add_fields(table, fields)
        # "Each order has a customer" states a link, and does not list the order's fields.
        table.listed = was_listed or any(
            not self.wishes.table(f.label) and not f.target for f in fields
        )
