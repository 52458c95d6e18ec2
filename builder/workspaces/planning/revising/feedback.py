"""Works out which edits a piece of feedback asks for."""

import re
from collections.abc import Callable

from builder.records.plan import PlanObject
from builder.workspaces.planning import asks
from builder.workspaces.planning.details.designing import design_details
from builder.workspaces.planning.details.repair import repair
from builder.workspaces.planning.details.rules import add_rule
from builder.workspaces.planning.interface import Brief, Progress, Proposal
from builder.workspaces.planning.language.names import as_written, match_name, tidy
from builder.workspaces.planning.language.nouns import sounds_like_field, sounds_like_table
from builder.workspaces.planning.language.vocabulary import Words, words_for
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.reading.columns import hinted_type, read_column
from builder.workspaces.planning.reading.rules import is_rule, without_preamble
from builder.workspaces.planning.reading.subjects import subject_of, workspace_name
from builder.workspaces.planning.revising.additions import Additions
from builder.workspaces.planning.revising.editor import Editor
from builder.workspaces.planning.revising.finding import Finder
from builder.workspaces.planning.wishes import WishedField
from studio.engines.session import ModelSession

MOST_CLAUSES = 40
MOST_ASKED = 4  # Clauses of one message that the model is asked about.


def revise(
    model: ModelSession, brief: Brief, proposal: Proposal, feedback: str, progress: Progress
) -> Proposal:
    progress.note("Reading your changes")
    revised = proposal.model_copy(deep=True)
    own = Words(proposal.memory.language)
    words = words_for(feedback) if own.english else own
    FeedbackReader(Editor(model, revised), words).read(feedback)
    if revised.plan == proposal.plan:
        return revised
    if revised.detailed and any(not table.fields for table in revised.plan.objects):
        return design_details(model, brief, revised, progress)
    repair(revised)
    return revised


class FeedbackReader:
    def __init__(self, editor: Editor, words: Words) -> None:
        self.editor, self.words = editor, words
        self.find = Finder(editor, words)
        self.asked = 0

    def read(self, feedback: str) -> None:
        lines = [
            re.sub(r"^\s*([-*•]|\d+[.)])\s+", "", line)
            for line in pieces.normalise(feedback).split("\n")
        ]
        clauses = [c for line in lines for s in pieces.sentences(line) for c in self._clauses(s)]
        heads_a_list = any(
            line.rstrip().endswith(":") and self._is_about_a_table(line) for line in lines
        )
        if heads_a_list and self._changed_by(lambda: self._read_as_brief(feedback)):
            return
        for clause in clauses[:MOST_CLAUSES]:
            self._read_clause(clause)
        if left := clauses[MOST_CLAUSES:]:
            self.editor.proposal.notice(
                f"That was too much for one message. Send it again from “{left[0][:80]}”."
            )

    def _is_about_a_table(self, line: str) -> bool:
        name = subject_of(line, self.editor.names, self.words)
        return bool(self.editor.table(name)) or (
            sounds_like_table(name, self.words) and name.lower() != "changes"
        )

    def _clauses(self, sentence: str) -> list[str]:
        """ "Drop Quotes and add Suppliers" is two requests."""
        if is_rule(self._without_courtesy(sentence), self.words):
            return [sentence]
        shown = pieces.masked(sentence)
        joins = [
            *re.finditer("[,;]", shown),
            *self.words.find_all(shown, "and"),
            *re.finditer(r"\bbut\b", shown),
        ]
        cuts = sorted(
            found.span()
            for found in joins
            if self.words.starts(self._without_courtesy(sentence[found.end() :]), "request")
        )
        edges = [0, *(at for span in cuts for at in span), len(sentence)]
        parts = (
            sentence[start:end].strip(" ,")
            for start, end in zip(edges[::2], edges[1::2], strict=True)
        )
        return [part for part in parts if part]

    def _without_courtesy(self, clause: str) -> str:
        return self.words.without_trailing(
            self.words.without_leading(clause.strip(" .!?"), "courtesy", "and"), "trailing"
        )

    def _read_clause(self, said: str) -> None:
        clause = self._without_courtesy(said)
        for step in (
            self._rule,
            self._rename,
            self._remove,
            self._change,
            self._add,
            self._read_as_brief,
        ):
            if clause and self._changed_by(lambda step=step: step(clause)):  # type: ignore[misc]
                return
        if clause and self.asked < MOST_ASKED:
            self.asked += 1
            self._read_with_model(said)

    def _changed_by(self, step: Callable[[], object]) -> bool:
        before = self.editor.proposal.model_dump()
        return bool(step()) or self.editor.proposal.model_dump() != before

    def _rule(self, clause: str) -> None:
        proposal = self.editor.proposal
        sentence = re.sub(
            r"(?i)^add an? (rule|automation)( that| so that| to| where)?:?\s*", "", clause
        )
        if not is_rule(sentence, self.words) or self.words.starts(clause, "remove"):
            return
        if proposal.detailed:
            add_rule(self.editor.model, proposal, sentence)
        else:
            proposal.memory.rules.append(sentence)
            proposal.notice(
                f"The rule “{without_preamble(sentence, self.words)[:300]}” will be set up with the details."
            )

    def _rename(self, clause: str) -> None:
        verb = self.words.starts(clause, "rename", "use")
        rest = clause[verb.end() :] if verb else clause
        whole = self.words.starts(self.find.plain(rest), "workspace")
        if (
            not whole
            and (name := workspace_name(clause, self.words))
            and not self.words.find(clause, "instead")
        ):
            self.editor.rename_workspace(name)
            return
        for old, new in self._namings(rest, commanded=bool(verb)):
            new = tidy(self.find.plain(new))
            if (
                new
                and len(new.split()) <= 6
                and self._changed_by(lambda: self._give_name(old, new))
            ):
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
        return [
            (old, new.strip(" ,"))
            for old, new in found
            if not hinted_type(new.strip(), self.words) or not commanded or new.strip()[0].isupper()
        ]

    def _give_name(self, old: str, new: str) -> None:
        if self.words.is_a(self.find.plain(old), "workspace"):
            self.editor.rename_workspace(new)
        elif (table := self.find.table(old)) and not self.words.starts(new, "belongs"):
            self.editor.save_table(table, name=new)
        elif fields := self.find.fields(old):
            if (not re.search(r"[,/]", new) and not hinted_type(new, self.words)) or (
                new.istitle() and "," not in new
            ):
                self.editor.change_field(*fields[0], label=new)
        elif option := self.find.option(old):
            table, field, was = option
            self.editor.change_field(
                table, field, options=[new if o == was else o for o in field.options]
            )
        elif self.words.find(old, "link") and (links := self.find.links(old)):
            self.editor.save_link(links[0], label=new)

    def _remove(self, clause: str) -> bool:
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
                self._remove_named(
                    item if self.find.tables_in(item) or not last else f"{item} {last[0].name}"
                )
        return True

    def _remove_rules(self, text: str) -> None:
        memory = self.editor.proposal.memory
        for place in reversed(self.find.rules(text)):
            self.editor.remove_rule(place)
        if not self.editor.proposal.detailed and not self.words.trimmed(
            self.find.plain(text), "rule"
        ):
            memory.rules, memory.example_rules = [], []
            self.editor.proposal.notice("The workspace will have no rules.")

    def _remove_named(self, text: str) -> None:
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
            self.editor.proposal.notice(f"The fields will be designed without “{tidy(name)}”.")

    def _change(self, clause: str) -> None:
        """ "Make the email required", "the price should be a number", "Owners are contacts"."""
        text = self.words.without_leading(clause, "set")
        for cut in reversed([found.start() for found in re.finditer(" ", text)]):
            name = self.words.without_trailing(text[:cut], "as", "to", "filler")
            what = self.words.without_leading(text[cut:], "as", "to", "article")
            if (table := self.find.table(name)) and match_name(what, ["contact"]):
                self.editor.save_table(table, is_contact=True)
            for table, field in self.find.fields(name)[:1]:
                if self.words.is_a(what, "required") or what.lower() in (
                    "optional",
                    "not required",
                ):
                    self.editor.change_field(
                        table, field, required=self.words.is_a(what, "required")
                    )
                elif kind := hinted_type(what, self.words):
                    self.editor.add_field(table, WishedField(label=field.label, type=kind))

    def _add(self, clause: str) -> None:
        verb = self.words.starts(clause, "add")
        rest = (
            self.words.without_leading(clause[verb.end() :], "to", "add", "track") if verb else ""
        )
        if not rest or self.words.starts(self.find.plain(rest), "link"):
            return
        for found in reversed(self.words.find_all(pieces.masked(rest), "onto")):
            what, where = rest[: found.start()], rest[found.end() :]
            if self._changed_by(lambda: self._add_to(what, where)):  # noqa: B023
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
            self._add_tables(rest)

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
            self._read_as_brief(f"Table {table.name}:\n- {listed}")

    def _add_tables(self, rest: str) -> None:
        additions = Additions(self.editor, self.words)
        additions.reader.read(rest)
        if additions.wishes.names == self.editor.names:
            first, *_ = self.words.split(pieces.bare(rest), "belongs", "holds", "pronoun")
            for item in pieces.items(first, self.words):
                name = subject_of(item, self.editor.names, self.words)
                if sounds_like_table(name, self.words) or (name and self.words.find(item, "table")):
                    additions.wishes.add_table(name)
        additions.apply()

    def _read_as_brief(self, text: str) -> None:
        additions = Additions(self.editor, self.words)
        additions.reader.read(text)
        additions.apply()

    def _read_with_model(self, clause: str) -> None:
        """The model may only pick out the author's own words."""
        edit = asks.edit(self.editor.model, self.editor.names, clause)
        name, other = as_written(edit.name, clause), as_written(edit.other, clause)
        if not name:
            return
        if edit.change == "add table" and not sounds_like_field(name, self.words):
            self._add_tables(f"table {name}")
        elif edit.change == "add field" and (table := self.editor.table(edit.other)):
            if not self.editor.table(name):
                self.editor.add_field(table, read_column(name, self.words))
        elif edit.change == "remove" and (
            self.words.find(clause, "doubt") or not self.words.english
        ):
            self._remove_named(name)
        elif (
            edit.change == "rename"
            and other
            and (table := self.editor.table(name) or self.editor.table(other))
        ):
            self.editor.save_table(table, name=tidy(other if self.editor.table(name) else name))
        elif edit.change == "link" and other:
            self._read_as_brief(f"{name} → {other}")
