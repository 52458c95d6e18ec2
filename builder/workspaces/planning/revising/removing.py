"""Feedback that takes something out."""

from builder.workspaces.planning.language.names import tidy
from builder.workspaces.planning.language.nouns import sounds_like_field
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.revising.request import Request


class Removing(Request):
    def read(self, clause: str) -> bool:
        verb = self.words.starts(clause, "remove") or self.words.find(clause, "unneeded")
        if not verb:
            return False
        rest = clause[verb.end() :] if verb.start() == 0 else clause[: verb.start()]
        if self.words.find(clause, "rule"):
            self._remove_rules(rest)
        elif self.words.find(clause, "link") and (links := self.find.links(rest)):
            self.editor.remove_link(links[0])
        else:
            items = [
                part
                for item in pieces.items(rest, self.words)
                for part in self.words.split(item, "or")
            ]
            last = (
                self.find.tables_in(items[-1])[-1:]
                if items and not self.find.table(items[-1])
                else []
            )
            for item in items:
                self.remove_named(
                    item if self.find.tables_in(item) or not last else f"{item} {last[0].name}"
                )
        return True

    def _remove_rules(self, text: str) -> None:
        memory = self.editor.proposal.memory
        for place in reversed(self.find.rules(text)):
            self.editor.remove_rule(place)
        if self.editor.proposal.detailed:
            return
        waiting = [*memory.rules, *(rule.name for rule in memory.example_rules)]
        for name in (waiting[place] for place in self.find.closest(text, waiting)):
            memory.rules = [rule for rule in memory.rules if rule != name]
            memory.example_rules = [rule for rule in memory.example_rules if rule.name != name]
            self.editor.proposal.promise(f"The rule “{name[:300]}” will be left out.")

    def remove_named(self, text: str) -> None:
        if not self.words.find(text, "field") and (table := self.find.table(text)):
            self.editor.remove_table(table)
        elif fields := self.find.fields(text):
            for name, label in [(table.name, field.label) for table, field in fields]:
                if (table := self.editor.table(name)) and (
                    field := self.editor.field(table, label)
                ):
                    self.editor.remove_field(table, field)
        elif option := self.find.option(text):
            table, field, gone = option
            self.editor.change_field(table, field, options=[o for o in field.options if o != gone])
        elif links := self.find.links(text):
            self.editor.remove_link(links[0])
        elif (
            (name := self.find.scoped(text)[1])
            and sounds_like_field(name, self.words)
            and not self.editor.proposal.detailed
        ):
            self.editor.proposal.memory.ruled_out.append(name)
            self.editor.proposal.promise(f"The fields will be designed without “{tidy(name)}”.")
