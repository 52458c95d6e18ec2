"""Works out which edits a piece of feedback asks for."""

import re
from functools import partial

from builder.workspaces.planning import asks
from builder.workspaces.planning.details.designing import design_details
from builder.workspaces.planning.details.repair import repair
from builder.workspaces.planning.details.rules import add_rule
from builder.workspaces.planning.interface import Brief, Progress, Proposal
from builder.workspaces.planning.language.names import as_written, match_name, tidy
from builder.workspaces.planning.language.nouns import sounds_like_field, sounds_like_table
from builder.workspaces.planning.language.vocabulary import Words, words_for
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.reading.columns import read_column
from builder.workspaces.planning.reading.remarks import hinted_type
from builder.workspaces.planning.reading.rules import is_rule, without_preamble
from builder.workspaces.planning.reading.subjects import subject_of
from builder.workspaces.planning.revising.adding import Adding
from builder.workspaces.planning.revising.editor import Editor
from builder.workspaces.planning.revising.removing import Removing
from builder.workspaces.planning.revising.renaming import Renaming
from builder.workspaces.planning.revising.request import Request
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


class FeedbackReader(Request):
    def __init__(self, editor: Editor, words: Words) -> None:
        super().__init__(editor, words)
        self.adding, self.removing = Adding(editor, words), Removing(editor, words)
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
        if heads_a_list and self.changed_by(lambda: self.read_as_brief(feedback)):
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
            Renaming(self.editor, self.words).read,
            self.removing.read,
            self._change,
            self.adding.read,
            self.read_as_brief,
        ):
            if clause and self.changed_by(partial(step, clause)):
                return
        if clause and self.asked < MOST_ASKED:
            self.asked += 1
            self._read_with_model(said)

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
            said = without_preamble(sentence, self.words)[:300]
            proposal.promise(f"The rule “{said}” will be set up with the details.")

    def _change(self, clause: str) -> None:
        """ "Make the email required", "the price should be a number", "Owners are contacts"."""
        text = self.words.without_leading(clause, "set")
        for cut in reversed([found.start() for found in re.finditer(" ", text)]):
            name = self.words.without_trailing(text[:cut], "as", "to", "filler")
            what = self.words.without_leading(text[cut:], "as", "to", "article")
            if (table := self.find.table(name)) and match_name(what, ["contact"]):
                self.editor.save_table(table, is_contact=True)
            is_need = self.words.is_a(what, "required") or what.lower() in (
                "optional",
                "not required",
            )
            kind = None if is_need else hinted_type(what, self.words)
            for table, field in self.find.fields(name)[:1] if is_need or kind else []:
                if is_need:
                    self.editor.change_field(
                        table, field, required=self.words.is_a(what, "required")
                    )
                else:
                    self.editor.add_field(table, WishedField(label=field.label, type=kind))

    def _read_with_model(self, clause: str) -> None:
        """The model may only pick out the author's own words."""
        edit = asks.edit(self.editor.model, self.editor.names, clause)
        name, other = as_written(edit.name, clause), as_written(edit.other, clause)
        if not name:
            return
        if edit.change == "add table" and not sounds_like_field(name, self.words):
            self.adding.add_tables(f"table {name}")
        elif edit.change == "add field" and (table := self.editor.table(edit.other)):
            if not self.editor.table(name):
                self.editor.add_field(table, read_column(name, self.words))
        elif edit.change == "remove" and (
            self.words.find(clause, "doubt") or not self.words.english
        ):
            self.removing.remove_named(name)
        elif (
            edit.change == "rename"
            and other
            and (table := self.editor.table(name) or self.editor.table(other))
        ):
            self.editor.save_table(table, name=tidy(other if self.editor.table(name) else name))
        elif edit.change == "link" and other:
            self.read_as_brief(f"{name} → {other}")
