"""Feedback that gives something a new name."""

import re
from functools import partial

from builder.workspaces.planning.language.names import tidy
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.reading.remarks import hinted_type
from builder.workspaces.planning.reading.subjects import workspace_name
from builder.workspaces.planning.revising.request import Request


class Renaming(Request):
    def read(self, clause: str) -> None:
        clause = re.sub(r"(?i)^change the (name|label) of\b", "rename", clause)
        verb = self.words.starts(clause, "rename", "use")
        rest = clause[verb.end() :] if verb else clause
        name = workspace_name(clause, self.words)
        if name and not self.words.find(clause, "instead"):
            self.editor.rename_workspace(name)
            return
        # "Change minutes to text" is about a type. "Rename fee to price" is not.
        surely = self.words.starts(clause, "rename_only")
        for old, new in self._namings(rest, commanded=bool(verb)):
            name = tidy(self.find.plain(new))
            retypes = hinted_type(name, self.words) and self.find.fields(old) and not surely
            plausible = name and len(name.split()) <= 6 and "," not in name and not retypes
            if plausible and self.changed_by(partial(self.give_name, old, name)):
                return

    def _namings(self, text: str, *, commanded: bool) -> list[tuple[str, str]]:
        """Each way of reading the text as an old name and a new one."""
        found = [(text[f.end() :], text[: f.start()]) for f in self.words.find_all(text, "instead")]
        found += [
            (text[: f.start()], text[f.end() :])
            for f in self.words.find_all(text, "renamed")
            if commanded or " " in f[0]
        ]
        found += [
            (old, new)
            for old, _, new in [text.partition(" → ")]
            if new and not self.find.table(new)
        ]
        spaces = (
            [f.start() for f in re.finditer(" ", pieces.masked(text))]
            if commanded and not found
            else []
        )
        found += [(text[:at], text[at:]) for at in reversed(spaces)]
        return found

    def give_name(self, old: str, new: str) -> None:
        if self.words.is_a(self.find.plain(old), "workspace"):
            self.editor.rename_workspace(new)
        elif (table := self.find.table(old)) and not self.words.starts(new, "belongs"):
            self.editor.save_table(table, name=new)
        elif fields := self.find.fields(old):
            self.editor.change_field(*fields[0], label=new)
        elif option := self.find.option(old):
            table, field, was = option
            self.editor.change_field(
                table, field, options=[new if o == was else o for o in field.options]
            )
        elif self.words.find(old, "link") and (links := self.find.links(old)):
            self.editor.save_link(links[0], label=new)
