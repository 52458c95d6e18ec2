"""The edits that feedback can ask for. They are the same edits that the plan's card makes."""

from collections.abc import Callable, Sequence
from typing import Any

from builder.records.plan import Plan, PlanField, PlanObject, PlanRelation
from builder.workspaces.card import edits
from builder.workspaces.planning.details.fields import FieldDesigner
from builder.workspaces.planning.interface import Proposal
from builder.workspaces.planning.language.names import match_name, tidy
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.wishes import WishedField, WishedTable
from studio.engines.session import ModelSession
from studio.errors import Invalid


class Editor:
    """Until a table has fields, what is said about them goes into the proposal's memory."""

    guesses_links = True  # Whether links may be added that nobody asked for in so many words.

    def __init__(self, model: ModelSession, proposal: Proposal) -> None:
        self.model, self.proposal = model, proposal
        self.words = Words(proposal.memory.language)

    @property
    def plan(self) -> Plan:
        return self.proposal.plan

    @property
    def names(self) -> list[str]:
        return [table.name for table in self.plan.objects]

    def table(self, name: str) -> PlanObject | None:
        found = match_name(name, self.names)
        return next((table for table in self.plan.objects if table.name == found), None)

    def wish(self, table: PlanObject) -> WishedTable:
        return self.proposal.memory.remember(table, self.plan)

    def fields(self, table: PlanObject) -> list[PlanField]:
        """Those that the table has, or is known to be getting."""
        if table.fields:
            return table.fields
        wish = self.proposal.memory.wish_for(table, self.plan)
        wished = [
            PlanField(name=f.label, label=f.label, type=f.type or "", options=f.options)
            for f in wish.fields
        ]
        return wished + (wish.example.fields if wish.example else [])

    def field(self, table: PlanObject, label: str) -> PlanField | None:
        return next((f for f in self.fields(table) if match_name(label, [f.label, f.name])), None)

    def narrowed(self, found: Sequence[Any], name: str) -> list[Any]:
        """Of the fields or options that a name could mean, those to act on."""
        return list(found)

    def rename_workspace(self, name: str) -> None:
        self._apply(edits.save_workspace, name=name, description=self.plan.description)

    def save_table(self, table: PlanObject, **changes: Any) -> None:
        key = self.proposal.memory.key_of(table, self.plan)
        place = self.plan.objects.index(table)
        kept = {
            "name": table.name,
            "description": table.description,
            "is_contact": table.is_contact,
        }
        self._apply(edits.save_table, place, **(kept | changes))
        saved = self.plan.objects[place]
        self.proposal.basic = [
            saved.name if name == table.name else name for name in self.proposal.basic
        ]
        if key and saved.key:  # It may only now have been given a key.
            self.proposal.memory.tables[saved.key] = self.proposal.memory.tables.pop(key)

    def remove_table(self, table: PlanObject) -> None:
        self._apply(edits.remove_table, self.plan.objects.index(table))
        self.proposal.basic = [name for name in self.proposal.basic if name in self.names]

    def remove_link(self, link: PlanRelation) -> None:
        self._apply(edits.remove_link, self.plan.relations.index(link))

    def save_link(self, link: PlanRelation, **changes: str) -> None:
        kept = {
            "source": link.source_object,
            "target": link.target_object,
            "kind": link.relation_type,
            "label": link.label,
        }
        self._apply(edits.save_link, self.plan.relations.index(link), **(kept | changes))

    def add_link(self, **settings: str) -> None:
        self._apply(edits.save_link, None, **settings)

    def move_field(self, table: PlanObject, field: PlanField, by: int) -> None:
        places = self.plan.objects.index(table), table.fields.index(field)
        self._apply(edits.move_field, *places, by=by)

    def remove_rule(self, place: int) -> None:
        self._apply(edits.remove_rule, place)

    def add_field(self, table: PlanObject, wished: WishedField) -> None:
        """Or change it, if the table has one of that name."""
        if not table.fields:
            self.wish(table).add(wished)
            self.proposal.promise(
                f"{table.name} will have “{wished.label}” as you ask, once its fields are designed."
            )
            return
        designer = FieldDesigner(self.model, self.proposal, table)
        known = self.field(table, wished.label)
        extended = designer.extended(table.fields, [wished])
        self.proposal.notices += designer.notices
        if known:
            self.save_field(table, known, extended[table.fields.index(known)])
        elif len(extended) > len(table.fields):
            self.save_field(table, None, extended[-1])

    def change_field(self, table: PlanObject, field: PlanField, **changes: Any) -> None:
        if table.fields:
            self.save_field(table, field, field.model_copy(update=changes))
            return
        old = field.label
        for name, value in changes.items():
            setattr(self.wish(table).field(old) or field, name, value)
        self.proposal.promise(
            f"“{old}” on {table.name} will be changed when the fields are designed."
        )

    def remove_field(self, table: PlanObject, field: PlanField) -> None:
        if table.fields:
            self._apply(
                edits.remove_field, self.plan.objects.index(table), table.fields.index(field)
            )
            return
        wish = self.wish(table)
        wish.fields = [wished for wished in wish.fields if wished.label != field.label]
        if wish.example and field in wish.example.fields:
            wish.example.fields.remove(field)
        self.proposal.promise(f"{table.name} will be designed without “{field.label}”.")

    def save_field(self, table: PlanObject, old: PlanField | None, new: PlanField) -> None:
        self._apply(
            edits.save_field,
            self.plan.objects.index(table),
            table.fields.index(old) if old else None,
            label=tidy(new.label or new.name),
            type=new.type,
            required=new.required,
            options=new.options,
            formula=new.formula or "",
            source=new.source_object or "",
        )

    def _apply(self, edit: Callable[..., edits.Edited], *place: int | None, **values: Any) -> None:
        try:
            self.proposal.plan = edit(self.plan, *place, **values).plan
        except Invalid as refusal:
            self.proposal.notice(refusal.message)
