"""A request to change the type of a field, or whether it must be filled in."""

from builder.workspaces.card.words import label_of
from builder.workspaces.changing.wording import Reader, without
from builder.workspaces.planning.language.names import mentions
from builder.workspaces.planning.reading.remarks import hinted_type
from builder.workspaces.planning.wishes import WishedField

BETWEEN = ("as", "to", "becomes", "article", "field", "filler", "onto")


class Settings(Reader):
    def read(self, clause: str) -> None:
        """Whatever the verb, the request names a field, and then a type or "required"."""
        if self.words.starts(clause, "add", "remove"):
            return
        named = self.table_mentions(clause)
        text = without(clause, *(found for found, _ in named))
        found = []
        for table in [table for _, table in named] or self.editor.plan.objects:
            for field in table.fields:
                for said in mentions(text, [label_of(field), f"{label_of(field)} number"])[:1]:
                    rest = self.words.trimmed(text[said.end :], *BETWEEN, "each")
                    if self.words.is_a(rest, "required") or hinted_type(rest, self.words):
                        found.append((table, field, rest))
        if not found:
            return
        table, field, rest = self.editor.narrowed(found, label_of(found[0][1]))[0]
        if type := hinted_type(rest, self.words):
            self.editor.add_field(table, WishedField(label=label_of(field), type=type))
        else:
            self.editor.change_field(table, field, required=True)
