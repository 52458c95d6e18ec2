"""Works out the edits in a request. Each part of it is done, asked about, or owned up to."""

import re
from collections.abc import Callable
from functools import partial

from builder.records.changes.keys import named_in
from builder.records.plan import PlanField
from builder.workspaces.card.words import label_of
from builder.workspaces.changing import asking
from builder.workspaces.changing.editor import ChangeEditor, Unclear
from builder.workspaces.changing.fields import Fields
from builder.workspaces.changing.links import Links
from builder.workspaces.changing.options import Options
from builder.workspaces.changing.rules import FullRuleBuilder, as_rule
from builder.workspaces.changing.settings import Settings
from builder.workspaces.changing.totals import Totals
from builder.workspaces.changing.views import Views
from builder.workspaces.changing.wording import Reader
from builder.workspaces.planning.details.rules import add_rule
from builder.workspaces.planning.language.names import as_written, mentions, tidy
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.reading.columns import read_column
from builder.workspaces.planning.reading.rules import is_rule
from builder.workspaces.planning.revising.feedback import MOST_ASKED, FeedbackReader
from builder.workspaces.planning.revising.renaming import Renaming
from studio.questions import Question

IT = re.compile(r"(?i)^(?:it|that|they)\b|\b(?:it|them)\b|(?<=\w )that$")


class RequestReader(FeedbackReader):
    editor: ChangeEditor

    def __init__(self, editor: ChangeEditor, words: Words) -> None:
        super().__init__(editor, words)
        self.names, self.renaming = Reader(editor, words), Renaming(editor, words)
        self.fields, self.options = Fields(editor, words), Options(editor, words)
        self.questions: list[Question] = []

    def _clauses(self, sentence: str) -> list[str]:
        clauses: list[str] = []
        for part in (p for clause in super()._clauses(sentence) for p in self._unjoined(clause)):
            if clauses and IT.search(part) and (subject := self._only_named(clauses[-1])):
                clauses[-1] = IT.sub(subject.replace("\\", ""), part, count=1)
            else:
                clauses.append(part)
        return clauses

    def _only_named(self, said: str) -> str:
        """What a remark is about that asks for nothing itself: "we never use reviews"."""
        clause = self._without_courtesy(said)
        if self.words.starts(clause, "request", "add", "when"):
            return ""
        tables = [table for _, table in self.names.table_mentions(clause)]
        fields = [field for table in tables or self.editor.plan.objects for field in table.fields]
        labels = [found.name for found in mentions(clause, map(label_of, fields))]
        return " in ".join([*labels[:1], *(table.name for table in tables[:1])])

    def _unjoined(self, said: str) -> list[str]:
        """One verb may serve twice: "add a deposit to bookings, and a Cancelled status"."""
        clause = self._without_courtesy(said)
        verb = self.words.starts(clause, "add", "rename", "set", "link")
        shown = pieces.masked(clause)
        for join in self.words.find_all(shown, "and") if verb else []:
            first, second = clause[: join.start()].rstrip(" ,"), clause[join.end() :].strip()
            if verb and self._are_whole(verb[0], first, second):
                return [first, *self._unjoined(f"{verb[0]} {second}")]
        return [said]

    def _are_whole(self, verb: str, first: str, second: str) -> bool:
        if not self.words.is_a(verb, "add"):
            return all(self.words.find(part, "to", "required") for part in (first, second))
        tables = self.names.table_mentions(first)
        placed = tables and self.words.find(first[: tables[-1][0].start], "onto")
        ends = tables and self.words.without_leading(first[tables[-1][0].end :], "table", "status")
        return bool(placed and not ends and not self.find.table(second))

    def _read_clause(self, said: str) -> None:
        clause = self.editor.clause = self._with_it_named(self._without_courtesy(said))
        if not clause:
            return
        tables = self.editor.names
        try:
            if not any(self.changed_by(partial(step, clause)) for step in self._steps(clause)):
                self.editor.proposal.notice(f"I could not tell what to do with “{said[:200]}”.")
        except Unclear as unclear:
            self.questions.append(unclear.question)
        if len(self.editor.names) > len(tables):
            self.editor.last_table, self.editor.last_field = self.editor.plan.objects[-1].key, None

    def _steps(self, clause: str) -> list[Callable[[str], object]]:
        """A request to rename or remove never ends up adding something."""
        editor, words = self.editor, self.words
        edits = [
            self._switch,
            self.fields.move,
            self._rule,
            self.renaming.read,
            self._remove,
            self._change,
        ]
        if words.starts(clause, "remove", "rename"):
            return [*edits, self._ask_model]
        return [
            *edits,
            Settings(editor, words).read,
            Views(editor, words).read,
            self._tables,
            Totals(editor, words).read,
            Links(editor, words).read,
            self.options.read,
            self.fields.read,
            self._bare_tables,
            self._ask_model,
        ]

    def _with_it_named(self, clause: str) -> str:
        field = named_in(self.editor.plan).get(self.editor.last_field or "")
        table = self.editor.table_at_hand
        found = IT.search(pieces.masked(clause))
        stands_alone = self.words.starts(clause, "request") or (found and not found.start())
        if not (table and found and stands_alone) or is_rule(clause, self.words):
            return clause
        means_table = self.words.starts(clause, "link", "add")
        name = label_of(field) if isinstance(field, PlanField) and not means_table else table.name
        return clause[: found.start()] + name + clause[found.end() :]

    def _remove(self, clause: str) -> None:
        self.removing.read(clause)

    def _switch(self, clause: str) -> None:
        on, off = (self.words.find(clause, f"switching.{way}") for way in ("on", "off"))
        if (way := off or on) and self.words.find(clause, "rule"):
            for place in self.find.rules(clause[: way.start()] + clause[way.end() :]):
                self.editor.plan.automations[place].enabled = not off

    def _rule(self, clause: str) -> None:
        bare = re.sub(
            r"(?i)^add an? (rule|automation)( that| so that| to| where)?:?\s*", "", clause
        )
        if is_rule(sentence := as_rule(bare), self.words) and not self.words.starts(
            clause, "remove"
        ):
            builder = FullRuleBuilder(self.editor.proposal, self.words, self.names)
            count = len(self.editor.plan.automations)
            add_rule(self.editor.model, self.editor.proposal, sentence, builder)
            if sentence != bare and len(self.editor.plan.automations) == count + 1:
                self.editor.plan.automations[-1].name = tidy(bare)

    def _tables(self, clause: str) -> None:
        """The word "table" beside a name that is no table yet."""
        word = self.words.find(pieces.masked(clause), "new_table")
        ends = [found.end + 1 for found, _ in self.names.table_mentions(clause)]
        if word and word.start() not in ends:
            self.adding.add_tables(self.words.without_leading(clause, "add", "to"))

    def _bare_tables(self, clause: str) -> None:
        if self.words.starts(clause, "add", "track_verb") and not self.names.table_mentions(clause):
            self.adding.read(clause)

    def _ask_model(self, clause: str) -> None:
        """The model says what kind of change it is. Its names must be the author's, but for a
        new field's, which people seldom name."""
        self.asked += 1
        if self.asked > MOST_ASKED:
            return
        wanted = asking.wanted(self.editor.model, clause)
        name, new = as_written(wanted.name, clause), as_written(wanted.new_name, clause)
        table = next((table for _, table in self.names.table_mentions(clause)), None)
        scope = f" in {table.name}" if table and not self.editor.table(name or "") else ""
        may_add = not self.words.starts(clause, "remove", "rename")
        is_there = name and (self.find.fields(f"{name}{scope}") or self.editor.table(name))
        if is_there and wanted.change in ("new column", "new table", "new choice"):
            self._ask_author(f"{name}{scope}")
        elif wanted.change == "new column" and may_add and self.names.is_a_name(wanted.name):
            if not self.editor.table(wanted.name):
                wish = read_column(name or wanted.name, self.words)
                wish.options = wish.options or self._listed(clause)
                self.fields.add(table, [wish])
        elif not name:
            return
        elif wanted.change == "new choice" and may_add:
            self.options.add_somewhere(table, clause, tidy(name))
        elif wanted.change == "new table" and may_add and not self.editor.table(name):
            self.adding.add_tables(f"table {name}")
        elif wanted.change == "rename" and new:
            for old, now in ((name, new), (new, name)):
                if self.changed_by(partial(self.renaming.give_name, f"{old}{scope}", tidy(now))):
                    return
        elif wanted.change == "remove":
            self.removing.remove_named(f"{name}{scope}")
        elif wanted.change == "required":
            self._change(f"make {name}{scope} required")

    def _listed(self, clause: str) -> list[str]:
        """The options in "students can be Active, Paused or Graduated"."""
        verb = self.words.find(clause, "stages")
        items = pieces.items(clause[verb.end() :], self.words) if verb else []
        options = [tidy(option) for item in items for option in self.words.split(item, "or")]
        return options if len(options) > 1 and all(options) else []

    def _ask_author(self, name: str) -> None:
        """The model took it for something new, and it is not."""
        choices: dict[str, Callable[[], object]] = {
            "Remove it": partial(self.removing.remove_named, name)
        }
        if self.find.fields(name):
            choices["Make it required"] = partial(self._change, f"make {name} required")
        choices["Nothing"] = partial(self.editor.proposal.notice, f"I left “{name}” as it is.")
        self.editor.choose(f"What should happen to “{name}”?", choices)()
