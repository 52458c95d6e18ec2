"""A request for a figure from linked records: a count, a sum, or one linked record's value."""

import re

from builder.records.formulas import syntax
from builder.records.plan import PlanField, PlanObject, PlanRelation
from builder.workspaces.card.words import label_of
from builder.workspaces.changing.wording import Reader, without
from builder.workspaces.planning.language.names import mentions, plural, tidy
from builder.workspaces.planning.reading import pieces

NUMBERS = ("number", "currency", "percent", "rating", "calculation")
DATES = ("date", "datetime")
LABELS = {
    "count": "Number of",
    "sum": "Total",
    "average": "Average",
    "max": "Latest",
    "min": "First",
}


class Totals(Reader):
    def read(self, clause: str) -> None:
        text, name = self.called(clause)
        named = {table.name: table for _, table in self.table_mentions(text)}
        how = next((h for h in LABELS if self.words.find(pieces.masked(text), f"totals.{h}")), None)
        for link in self._links(text, named, how):
            child, parent = (
                self.editor.table(link.source_object),
                self.editor.table(link.target_object),
            )
            assert child and parent
            rest = without(text, *(found for found, _ in self.table_mentions(text)))
            if how and self._roll_up(how, rest, link, child, parent, name or self._given(text)):
                return
            if not how and self._look_up(text, rest, link, child, parent, name):
                return

    def _links(
        self, text: str, named: dict[str, PlanObject], how: str | None
    ) -> list[PlanRelation]:
        """Between two tables that are named. "The total paid for each guest" names only one."""
        links = [r for r in self.editor.plan.relations if r.source_object != r.target_object]
        if len(named) > 1:
            return [r for r in links if {r.source_object, r.target_object} <= named.keys()]
        if not how or not self.words.find(text, "each", "totals.across"):
            return []
        return [link for link in links if link.target_object in named and how != "count"]

    def _given(self, text: str) -> str:
        """The name in "add a lifetime value to clients: the sum of their invoices"."""
        found = re.search(r"[:=,]| (that|which) ", pieces.masked(text))
        head = text[: found.start()] if found else ""
        if tables := self.table_mentions(head):
            head = without(head, tables[-1][0])
        name = self.words.trimmed(
            head, "add", "holds", "article", "each", "onto", "field", "filler"
        )
        says_how = self.words.starts(name, "totals.count") and not name.lower().startswith("number")
        return name if self.is_a_name(name) and not says_how else ""

    def _roll_up(
        self,
        how: str,
        text: str,
        link: PlanRelation,
        child: PlanObject,
        parent: PlanObject,
        name: str,
    ) -> bool:
        route = self._route(link)
        text = text.replace(name, "", 1) if name else text
        if how == "count":
            value, label = route, f"{LABELS[how]} {plural(child.name).lower()}"
        elif field := self._figure(how, text, child):
            value = f"{route}.{field.name}"
            said = label_of(field).lower()
            is_total = how == "sum" and self.words.is_a(said, "totals.sum")
            of = f"of {plural(child.name)}" if is_total else f"{child.name} {said}"
            label = f"{LABELS[how]} {of.lower()}"
            if field.type not in DATES and how in ("min", "max"):
                label = f"{'Highest' if how == 'max' else 'Lowest'} {child.name.lower()} {said}"
        else:
            return False
        condition, about = self._condition(text, child, route, value)
        formula = f"{how}({_reference(value)}{condition})"
        self._add(parent, name or f"{label}{about}", formula)
        return True

    def _figure(self, how: str, text: str, child: PlanObject) -> PlanField | None:
        types = NUMBERS + (DATES if how in ("min", "max") else ())
        fields = [field for field in child.fields if field.type in types]
        named = [field for _, field in self.field_mentions(text, fields)]
        # In "the total amount", "total" says how. In "the total of the invoices" it says both.
        named = [f for f in named if not self.words.is_a(f.label, f"totals.{how}")] or named
        if named or len(self.table_mentions(self.editor.clause)) < 2:
            return named[0] if named else None
        is_time = self.words.find(text, "totals.time")
        fields = [field for field in fields if (field.type in DATES) == bool(is_time)]
        prompt = f"Which field of {child.name} should it go by?"
        return self.editor.choose(prompt, {label_of(f): f for f in fields}) if fields else None

    def _condition(self, text: str, child: PlanObject, route: str, value: str) -> tuple[str, str]:
        """An option or a checkbox that the request names, and the words for it."""
        for field in (f for f in child.fields if f.type in ("select", "checkbox")):
            names = field.options or [label_of(field)]
            spellings = {name: name for name in names} | {f"un{name}": name for name in names}
            for found in mentions(text, spellings):
                option, place = spellings[found.name], _reference(f"{route}.{field.name}")
                if value.lower().endswith(f".{option.lower()}"):
                    continue
                negated = found.name != option or self.words.find(text[: found.start], "totals.not")
                about = f" ({'not ' if negated else ''}{option.lower()})"
                if field.type == "checkbox":
                    return f" where {'not ' if negated else ''}{place}", about
                return (
                    f" where {place} {'<>' if negated else '='} {syntax.in_quotes(option)}",
                    about,
                )
        return "", ""

    def _look_up(
        self,
        text: str,
        rest: str,
        link: PlanRelation,
        child: PlanObject,
        parent: PlanObject,
        name: str,
    ) -> bool:
        """ "Show the guest's phone on bookings" names the field right beside its table."""
        [owner, *_] = [found for found, table in self.table_mentions(text) if table is parent]
        for found, field in self.field_mentions(text, parent.fields):
            between = text[min(owner.end, found.end) : max(owner.start, found.start)]
            beside = re.fullmatch(r"'?s? ?| (\w+ )?(of|from) (the |its |their )?", between)
            if beside and link.relation_type == "belongsTo" and field.type != "file":
                label = name or f"{label_of(link)} {label_of(field).lower()}"
                self._add(child, label, _reference(f"{link.name}.{field.name}"))
                return True
        return False

    def _route(self, link: PlanRelation) -> str:
        ends = {link.source_object, link.target_object}
        links = [
            r for r in self.editor.plan.relations if {r.source_object, r.target_object} == ends
        ]
        return link.source_object + (f" by {link.name}" if len(links) > 1 else "")

    def _add(self, table: PlanObject, label: str, formula: str) -> None:
        label = tidy(label)
        field = PlanField(name=label, label=label, type="calculation", formula=formula)
        self.editor.save_field(table, None, field)


def _reference(name: str) -> str:
    return syntax.rewrite("{_}", lambda _: name)
