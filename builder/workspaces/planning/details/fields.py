"""Designs one table's fields: the author's, a template's, or the model's."""

from dataclasses import dataclass, field

from builder.records import limits
from builder.records.plan import PlanField, PlanObject
from builder.workspaces.planning import asks
from builder.workspaces.planning.details.formulas import formula_for
from builder.workspaces.planning.details.types import NUMERIC, settled_type
from builder.workspaces.planning.interface import Proposal
from builder.workspaces.planning.language.names import (
    identifier,
    match_name,
    mentions,
    spaced,
    tidy,
)
from builder.workspaces.planning.language.nouns import as_one, type_of
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.outline.translating import translated
from builder.workspaces.planning.wishes import WishedField, WishedTable
from studio.engines.errors import BadReply
from studio.engines.session import ModelSession

AT_ONCE = 15  # Fields in one question to the model.
MOVES_THROUGH_STAGES = ("activity", "paperwork")


@dataclass
class FieldDesigner:
    """Changes nothing in the proposal, so that several can work at the same time."""

    model: ModelSession
    proposal: Proposal
    table: PlanObject
    attempt: int = 0
    notices: list[str] = field(default_factory=list)
    translations: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.memory = self.proposal.memory
        self.words = Words(self.memory.language)
        self.wish: WishedTable = self.memory.wish_for(self.table, self.proposal.plan)
        self.links = [r for r in self.proposal.plan.relations if r.source_object == self.table.name]

    def design(self) -> list[PlanField]:
        if self.wish.listed:
            return self._titled(self.extended([], self.wish.fields))
        if self.wish.example:
            return self.extended(self._from_example(self.wish.example), self.wish.fields)
        title, *others = self._suggested()
        return self._titled(self.extended([], [title, *self.wish.fields, *others]))

    def basic(self) -> list[PlanField]:
        """What can be had with no model: the author's own fields, or those that any table needs."""
        wished = self.wish.fields if self.wish.listed else [*self._usual(), *self.wish.fields]
        fields: list[PlanField] = []
        for one in wished[: limits.MAX_FIELDS - 10]:
            kind = settled_type(one, self.words) or "text"
            needs_model = kind == "calculation" or ("select" in kind and not one.options)
            fields.append(self._field(one, "text" if needs_model else kind, fields))
        return self._titled(fields)

    def extended(self, fields: list[PlanField], wishes: list[WishedField]) -> list[PlanField]:
        """These fields, with the wished ones added or applied."""
        fields = [one.model_copy(deep=True) for one in fields]
        wishes = self._within_limit(wishes, len(fields))
        kinds = self._kinds([w for w in wishes if not self._like(w, fields)])
        made = []
        for wished in wishes:
            if known := self._like(wished, fields):
                self._apply(wished, known)
            else:
                fields.append(known := self._field(wished, kinds[wished.label], fields))
            made.append((wished, known))
        for wished, one in made:
            if "select" in one.type and not one.options:
                self._choose_options(one, wished.values)
        for wished, one in made:
            if wished.formula:
                self._calculate(one, wished, fields)
        return fields

    def _within_limit(self, wishes: list[WishedField], taken: int) -> list[WishedField]:
        room = limits.MAX_FIELDS - len(self.links) - taken - 5  # A title, and ways to message.
        if left_out := [wished.label for wished in wishes[max(room, 0) :]]:
            self.notices.append(
                f"{self.table.name} has no room for these fields: {', '.join(left_out)}."
            )
        return wishes[: max(room, 0)]

    def _like(self, wished: WishedField, fields: list[PlanField]) -> PlanField | None:
        return next((f for f in fields if match_name(wished.label, [f.label, f.name])), None)

    def _apply(self, wished: WishedField, known: PlanField) -> None:
        if wished.type or wished.options or wished.formula:
            known.type = settled_type(wished, self.words) or known.type
            known.options = (wished.options or known.options) if "select" in known.type else []
            known.formula = known.formula if known.type == "calculation" else None
            known.source_object = None
        known.required = known.required or wished.required

    def _field(self, wished: WishedField, kind: str, fields: list[PlanField]) -> PlanField:
        return PlanField(
            name=identifier(wished.label, self._taken(fields)),
            label=f"{wished.label} ({wished.unit})" if wished.unit else wished.label,
            type=kind,
            required=wished.required and kind not in ("calculation", "serial_number"),
            options=wished.options[: limits.MAX_OPTIONS] if "select" in kind else [],
        )

    def _taken(self, fields: list[PlanField]) -> list[str]:
        return [*(one.name for one in fields), *(link.name for link in self.links)]

    def _kinds(self, wishes: list[WishedField]) -> dict[str, str]:
        kinds = {wished.label: settled_type(wished, self.words) or "" for wished in wishes}
        sums = " ".join(wished.formula for wished in wishes)
        for found in mentions(sums, kinds):
            named = kinds[found.name]
            kinds[found.name] = {"": "number", "checkbox": "currency"}.get(named, named)
        unknown = [label for label, kind in kinds.items() if not kind]
        for at in range(0, len(unknown), AT_ONCE):
            kinds |= asks.kinds(
                self.model, self.table.name, unknown[at : at + AT_ONCE], self.attempt
            )
        return kinds

    def _choose_options(self, one: PlanField, seen: list[str]) -> None:
        options = [tidy(value) for value in seen if value]
        if len(set(options)) < 2:
            name = as_one(self.table.name, self.words)
            language = self.words.setting("name")
            options += asks.choices(
                self.model, self.memory.business, name, one.label, language, self.attempt
            )
        one.options = list({o.casefold(): o for o in map(tidy, options) if o}.values())
        if len(one.options) < 2:
            raise BadReply("The model gave no choices for a field.")

    def _calculate(self, one: PlanField, wished: WishedField, fields: list[PlanField]) -> None:
        one.formula = formula_for(self.model, one, wished.formula, fields, self.words)
        if not one.formula:
            named = type_of(wished.label, self.words)
            one.type = named if named in (*NUMERIC, "date") else "number"
            self.notices.append(
                f"“{one.label}” on {self.table.name} cannot be calculated as “{wished.formula}”: a "
                "formula can use only the numbers and dates of its own table. "
                "It is a field to fill in."
            )

    def _titled(self, fields: list[PlanField]) -> list[PlanField]:
        if any(one.type == "text" for one in fields):
            return fields
        dated = self.wish.role in (*MOVES_THROUGH_STAGES, "payment")
        title = WishedField(label=self.words.say("title" if dated else "name"))
        return [self._field(title, "text", fields), *fields]

    def _usual(self) -> list[WishedField]:
        say = self.words.say
        if self.table.is_contact:
            kinds = {"name": "text", "phone": "phone", "email": "email"}
        elif self.wish.role in MOVES_THROUGH_STAGES:
            kinds = {"title": "text", "status": "select", "date": "date"}
        else:
            kinds = {"name": "text"}
        return [
            WishedField(label=say(name), type=kind)
            for name, kind in (kinds | {"notes": "long_text"}).items()
        ]

    def _suggested(self) -> list[WishedField]:
        *usual, notes = self._usual()
        name = as_one(self.table.name, self.words)
        labels = asks.columns(
            self.model, self.memory.business, name, self.words.setting("name"), self.attempt
        )
        tables = [table.name for table in self.proposal.plan.objects]
        # A small model gives every table a phone and an email, whoever they would belong to.
        covered = {one.type for one in usual} - {"text", "select"} | {"long_text", "phone", "email"}
        kept: list[WishedField] = []
        for label in (tidy(spaced(label)) for label in labels):
            repeats = match_name(label, [one.label for one in [*usual, *kept]])
            refers = mentions(label, tables) and type_of(label, self.words) in (None, "text")
            unwanted = self.words.is_a(label, "key", "user") or label.lower().endswith(
                (" id", " name")
            )
            if label and not (
                repeats or refers or unwanted or type_of(label, self.words) in covered
            ):
                kept.append(WishedField(label=label))
        given = [*self.memory.ruled_out, *(one.label for one in self.wish.fields)]
        return [
            usual[0],
            *(one for one in [*usual[1:], *kept, notes] if not match_name(one.label, given)),
        ]

    def _from_example(self, example: PlanObject) -> list[PlanField]:
        tables = self.memory.example_names(self.proposal.plan)
        linked = {link.target_object for link in self.links}
        used = " ".join(one.formula or "" for one in example.fields)
        fields = []
        for one in (one.model_copy(deep=True) for one in example.fields):
            if one.source_object:
                one.source_object = tables.get(one.source_object)
                if not one.source_object or (one.source_object in linked and not self.wish.source):
                    continue
            unwanted = mentions(one.label, self.memory.ruled_out) or match_name(
                one.name, self._taken([])
            )
            if not unwanted or f"{{{one.name}}}" in used:
                fields.append(one)
        self._make_our_own(fields)
        return fields

    def _make_our_own(self, fields: list[PlanField]) -> None:
        if not self.words.english:
            stay = [
                one
                for one in fields
                if one.name not in self.wish.specific and not self.wish.field(one.label)
            ]
            texts = [one.label for one in fields] + [
                option for one in stay for option in one.options
            ]
            self.translations = translated(self.model, texts, self.words)
        for one in fields:
            answered = self.wish.field(one.label)
            one.label = tidy(self.translations.get(one.label, one.label))
            if one.options and one.name in self.wish.specific and not answered:
                self._choose_options(one, [])
            elif answered and answered.options:
                one.options = answered.options
            else:
                one.options = list(
                    {
                        (new := self.translations.get(o, o)).casefold(): new for o in one.options
                    }.values()
                )
