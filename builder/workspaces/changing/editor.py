"""Edits to the plan of a built workspace. Where there are records, nothing is guessed."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from builder.records.changes.converting import options_from
from builder.records.changes.keys import key_of, named_in
from builder.records.changes.renaming import Options
from builder.records.plan import PlanField, PlanObject
from builder.records.region import Region
from builder.records.schema import Schema
from builder.workspaces.card import edits
from builder.workspaces.card.keys import digest
from builder.workspaces.card.words import label_of
from builder.workspaces.planning.details.types import settled_type
from builder.workspaces.planning.interface import Proposal
from builder.workspaces.planning.language.names import mentions, tidy
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.revising.editor import Editor
from builder.workspaces.planning.wishes import WishedField
from studio.engines.session import ModelSession
from studio.errors import Invalid
from studio.questions import Option, Question

Choice = TypeVar("Choice")


class Unclear(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class ChangeEditor(Editor):
    guesses_links = False

    def __init__(
        self, model: ModelSession, proposal: Proposal, schema: Schema, region: Region
    ) -> None:
        super().__init__(model, proposal)
        self.schema, self.region = schema, region
        self.answers: dict[str, str] = {}  # The label that was chosen, by question id.
        self.renamed_options: Options = {}
        self.clause = ""
        # The keys of the table and the field last edited, which "it" and silence refer to.
        self.last_table: str | None = None
        self.last_field: str | None = None

    @property
    def table_at_hand(self) -> PlanObject | None:
        return next((t for t in self.plan.objects if t.key and t.key == self.last_table), None)

    def choose(self, prompt: str, choices: dict[str, Choice]) -> Choice:
        """The only choice, or the one that the author made. Otherwise they must be asked."""
        id = digest(self.clause, prompt)
        if len(choices) == 1 or self.answers.get(id) in choices:
            return choices.get(self.answers.get(id, ""), next(iter(choices.values())))
        options = [Option(value=str(n), label=label) for n, label in enumerate(choices)]
        raise Unclear(Question(id=id, label="Which", prompt=prompt, type="single", options=options))

    def narrowed(self, found: Sequence[Any], name: str) -> list[Any]:
        """Each of those found is a table and a field, perhaps with more after them."""
        named = [each for each in found if mentions(self.clause, [each[0].name])]
        at_hand = named or [each for each in found if each[0] is self.table_at_hand]
        if len(found) < 2 or len(at_hand) == 1:
            return at_hand or list(found)
        if self.words.find(self.clause, "everywhere"):
            return list(found)
        choices = {f"{label_of(each[1])} in {each[0].name}": each for each in found}
        return [self.choose(f"Which do you mean by “{name}”?", choices)]

    def add_field(self, table: PlanObject, wished: WishedField) -> None:
        known = self.field(table, wished.label)
        if known and wished.type in ("select", "multi_select") and not wished.options:
            wished.options = known.options or self._values_in(known)
        if not (known or wished.options) and "select" in (settled_type(wished, self.words) or ""):
            wished.options = self._ask_options(wished.label)
        super().add_field(table, wished)

    def save_table(self, table: PlanObject, **changes: Any) -> None:
        super().save_table(table, **changes)
        self.last_table, self.last_field = table.key, None

    def options_left(self) -> Options:
        """The renames whose field and option were not removed afterwards."""
        specs = named_in(self.plan)
        return {
            key: {old: new for old, new in renames.items() if new in spec.options}
            for key, renames in self.renamed_options.items()
            if isinstance(spec := specs.get(key), PlanField)
        }

    def _ask_options(self, label: str) -> list[str]:
        """If the author is not sure, there are none, and the model suggests some."""
        prompt = f"Which options should “{label}” have? Put commas between them."
        id = digest(self.clause, prompt)
        if id not in self.answers:
            raise Unclear(Question(id=id, label="Options", prompt=prompt, type="text"))
        items = pieces.items(self.answers[id].replace("\n", ", "), self.words)
        return [tidy(option) for item in items for option in self.words.split(item, "or") if option]

    def _values_in(self, spec: PlanField) -> list[str]:
        built = [field for field in self.schema.fields if key_of(field) == spec.key]
        return options_from(built[0], self.region) if built else []

    def _apply(self, edit: Callable[..., edits.Edited], *place: int | None, **values: Any) -> None:
        try:
            edited = edit(self.plan, *place, **values)
        except Invalid as refusal:
            self.proposal.notice(refusal.message)
            return
        self.proposal.plan = edited.plan
        for key, renames in edited.renamed_options.items():
            self._note_renames(key, renames)
        if edit in (edits.save_field, edits.remove_field) and place[0] is not None:
            table = self.plan.objects[place[0]]
            at = -1 if place[1] is None else place[1]
            self.last_table = table.key
            self.last_field = table.fields[at].key if edit is edits.save_field else None

    def _note_renames(self, key: str, renames: dict[str, str]) -> None:
        """From the options that records have now, however often they are renamed on the way."""
        built = [field.options for field in self.schema.fields if key_of(field) == key]
        so_far = self.renamed_options.get(key, {})
        now = {old: so_far.get(old, old) for options in built for old in options}
        now = {old: renames.get(new, new) for old, new in now.items()}
        self.renamed_options[key] = {old: new for old, new in now.items() if old != new}
