"""Reads a whole text: its layout first, then its sentences, then what only a model can read."""

from builder.workspaces.planning import asks
from builder.workspaces.planning.language.names import as_written, is_plural, tidy, words_of
from builder.workspaces.planning.language.nouns import (
    may_be_table,
    mostly_fields,
    mostly_tables,
    sounds_like_field,
    sounds_like_table,
)
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.reading.columns import read_column
from builder.workspaces.planning.reading.grids import Grid, read_grid
from builder.workspaces.planning.reading.layout import Block, read_layout
from builder.workspaces.planning.reading.links import read_links, take_link_columns
from builder.workspaces.planning.reading.rules import is_rule
from builder.workspaces.planning.reading.sentences import SentenceReader
from builder.workspaces.planning.reading.subjects import is_named_as_table, subject_of
from builder.workspaces.planning.wishes import WishedTable, Wishes
from studio.engines.session import ModelSession

MAX_SENTENCES_FOR_THE_MODEL = 8


class DocumentReader:
    def __init__(self, model: ModelSession, words: Words, wishes: Wishes | None = None) -> None:
        self.model = model
        self.words = words
        self.wishes = wishes or Wishes()
        self.sentences = SentenceReader(words, self.wishes)

    def read(self, text: str) -> None:
        for block in read_layout(text, self.words):
            self._read_block(block, None)

    def read_leftovers(self) -> None:
        """Ask the model about the lists that code could not name or place."""
        unnamed, unread = self.sentences.unnamed, self.sentences.unread
        self.sentences.unnamed, self.sentences.unread = [], []
        for fields in unnamed[:MAX_SENTENCES_FOR_THE_MODEL]:
            name = self._name_for([field.label for field in fields])
            self.sentences.add_fields(self.wishes.add_table(name), fields)
        for sentence in unread[:MAX_SENTENCES_FOR_THE_MODEL]:
            self._read_with_model(sentence)

    def finish(self) -> Wishes:
        self.read_leftovers()
        self.wishes.tables = [table for table in self.wishes.tables if words_of(table.name)]
        self.wishes.listed = self.wishes.listed and bool(self.wishes.tables)
        for remark, topic in self.sentences.remarks if self.wishes.listed else []:
            table = self.wishes.table(topic)
            read_links(remark, table.name if table else "", self.wishes, self.words)
        take_link_columns(self.wishes, self.words)
        return self.wishes

    def _read_block(self, block: Block, table: WishedTable | None) -> None:
        if block.grid:
            self._read_grid(block.grid, table.name if table else "")
        elif not block.children:
            self.sentences.read(block.text, table)
        elif table and not self._holds_fields(block):
            self._read_nested(block, table)
        else:
            self._read_section(block)

    def _read_nested(self, block: Block, table: WishedTable) -> None:
        """Under a table: a field with its choices below it, or a heading such as "Fields"."""
        name = block.text.strip(" :")
        if self.words.is_a(name, "field", "section") or block.children[0].grid:
            for child in block.children:
                self._read_block(child, None if self.words.is_a(name, "section") else table)
        else:
            below = ", ".join(child.text for child in block.children)
            self.sentences.add_fields(table, [read_column(f"{name} ({below})", self.words)])

    def _read_section(self, block: Block) -> None:
        *before, heading = pieces.sentences(block.text) or [""]
        self.sentences.read(". ".join(before))
        name = subject_of(heading, self.wishes.names, self.words)
        if not name and self.words.find(heading, "field"):
            name = self.sentences.topic
        is_section = self.words.is_a(heading.strip(" :"), "section") and not mostly_fields(
            self._labels(block), self.words
        )
        if block.children[0].grid and not self._is_name(name, heading):
            self.sentences.read(heading)
            name = ""
        if (
            name
            and not is_section
            and (block.children[0].grid or self._is_table(block, name, heading))
        ):
            table = self.wishes.add_table(name)
            self.sentences.topic = table.name
            if len(pieces.items(heading, self.words)) > 2:
                self.sentences.read(heading)
            for child in block.children:
                self._read_block(child, table)
        else:
            self._read_listing(block, heading, is_section)

    def _is_name(self, name: str, heading: str) -> bool:
        return sounds_like_table(name, self.words) or len(heading.split()) <= len(name.split()) + 2

    def _labels(self, block: Block) -> list[str]:
        lines = [child.text for child in block.children if not is_rule(child.text, self.words)]
        listed = [item for line in lines for item in pieces.items(pieces.bare(line), self.words)]
        return [self.words.without_leading(item, "article") for item in listed]

    def _holds_fields(self, block: Block) -> bool:
        """Whether a block is a table's name with that table's fields after or below it."""
        name = pieces.bare(block.text)
        is_field = sounds_like_field(name, self.words) and not may_be_table(name, self.words)
        if is_field or self.words.is_a(name, "field", "section"):
            return False
        if block.children:
            return bool(block.children[0].grid) or mostly_fields(self._labels(block), self.words)
        inside = (
            pieces.labelled(block.text) or ("", "".join(pieces.bracketed(block.text)[1][:1]))
        )[1]
        listed = [pieces.bare(item) for item in pieces.items(inside, self.words)]
        return len(listed) > 1 and (mostly_fields(listed, self.words) or is_plural(name))

    def _is_table(self, block: Block, name: str, heading: str) -> bool:
        labels = self._labels(block)
        if sum(map(self._holds_fields, block.children)) * 2 >= len(block.children):
            return False
        if self.words.find(heading, "tables") and not mostly_fields(labels, self.words):
            return False
        if mostly_fields(labels, self.words) or any(self.words.is_a(n, "field") for n in labels):
            return self._is_name(name, heading) or is_named_as_table(heading, self.words)
        short = all(len(label.split()) <= 4 for label in labels)
        return short and self._is_name(name, heading) and not mostly_tables(labels, self.words)

    def _read_listing(self, block: Block, heading: str, is_section: bool) -> None:
        """A heading over tables, or over remarks."""
        said_so = bool(self.words.find(heading, "tables"))
        of_tables = not is_section and (said_so or mostly_tables(self._labels(block), self.words))
        titled = block.level < 0 and not heading.endswith(":") and len(heading.split()) <= 5
        plain = not block.marked and all(
            len(c.text.split()) <= 3 and not c.children for c in block.children
        )
        if titled and of_tables and plain and sounds_like_table(heading, self.words):
            self.wishes.add_table(heading)
        elif titled and not (is_section or said_so or self.wishes.tables or self.wishes.name):
            self.wishes.name = tidy(heading)
        self.sentences.read(heading)
        for child in block.children:
            if of_tables and not child.children:
                self._read_table_name(child.text, said_so=said_so)
            asks_for_action = (
                self.words.find(child.text, "make", "set", "send") and "=" not in child.text
            )
            if (
                self.words.find(heading, "rule")
                and asks_for_action
                and not is_rule(child.text, self.words)
            ):
                self.wishes.rules.append(child.text)
            else:
                self._read_block(child, None)

    def _read_table_name(self, line: str, *, said_so: bool) -> None:
        name = pieces.bare(line)
        remark = self.words.is_a(name, "section") or self.words.find(name, "belongs", "no", "holds")
        is_field = sounds_like_field(name, self.words) and not (said_so and name == line)
        if 0 < len(name.split()) <= 3 and "," not in name and not remark and not is_field:
            self.wishes.add_table(subject_of(name, [], self.words) or name)
            self.wishes.listed = True

    def _read_grid(self, grid: Grid, name: str) -> None:
        for own_name, fields in read_grid(grid, self.words).items():
            labels = [field.label for field in fields]
            chosen = own_name or name or self._name_for(labels)
            self.sentences.add_fields(self.wishes.add_table(chosen), fields)

    def _name_for(self, labels: list[str]) -> str:
        topic = self.sentences.topic
        known = self.wishes.table(topic)
        if topic and not (known and known.fields):
            return topic
        return asks.name_table(self.model, labels)

    def _read_with_model(self, sentence: str) -> None:
        """Keep only what the model quotes from the sentence."""
        names = [pieces.bare(item) for item in pieces.items(sentence, self.words)]
        evidence = sum(sounds_like_field(name, self.words) for name in names)
        if self.words.english and evidence < 2:
            return
        listing = asks.read_listing(self.model, sentence)
        columns = list(filter(None, (as_written(name, sentence) for name in listing.columns)))
        if len(columns) < 2 or mostly_tables(columns, self.words):
            return
        name = as_written(listing.table, sentence)
        if not name or name in columns or self.words.is_a(name, "table"):
            if not mostly_fields(columns, self.words):
                return
            name = self._name_for(columns)
        fields = [read_column(column, self.words) for column in columns]
        self.sentences.add_fields(self.wishes.add_table(name), fields)
