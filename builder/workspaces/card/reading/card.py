from dataclasses import dataclass
from functools import cached_property

from builder.records import limits
from builder.records.plan import Plan
from builder.records.region import Region
from builder.records.rules import describe
from builder.records.validation import draft_of
from builder.workspaces.card import words
from builder.workspaces.card.diagram.drawing import LARGE, NARROW, WIDE, Drawing, draw
from builder.workspaces.card.diagram.routing import Edge
from builder.workspaces.card.keys import with_keys
from builder.workspaces.card.reading.links import LinkCard
from builder.workspaces.card.reading.tables import TableCard
from builder.workspaces.card.references import same
from studio.text import counted

MOST_TABLES_IN_THREE_COLUMNS = 12


class Card:
    def __init__(self, plan: Plan, region: Region, *, detailed: bool = False) -> None:
        plan = with_keys(plan)
        self.plan, self.region, self.draft = plan, region, draft_of(plan)
        self.detailed = detailed or has_details(plan)
        self.tables = [
            TableCard(self, place, spec, table)
            for place, (spec, table) in enumerate(
                zip(plan.objects, self.draft.schema.tables, strict=False)
            )
        ]
        self.links = [
            LinkCard(self, place, link)
            for place, link in enumerate(plan.relations[: limits.MAX_RELATIONS])
        ]
        self.rules = [
            {
                "name": rule.name,
                "enabled": rule.enabled,
                "words": describe(rule, plan),
                "problems": self.problems_at("automations", place),
            }
            for place, rule in enumerate(plan.automations)
        ]

    def table(self, name: str | None) -> TableCard | None:
        return next((table for table in self.tables if same(table.spec.name, name)), None)

    def problems_at(self, *path: str | int) -> list[str]:
        return [words.cause_of(each) for each in self.draft.problems if each.path == path]

    @property
    def problems(self) -> list[str]:
        """Those of the plan as a whole."""
        return [each.message for each in self.draft.problems if len(each.path) == 1]

    @property
    def counts(self) -> list[str]:
        fields = sum(len(table.fields) for table in self.plan.objects)
        numbers = {"table": len(self.tables), "link": len(self.links), "field": fields}
        numbers["rule"] = len(self.rules)
        return [counted(number, thing) for thing, number in numbers.items() if number]

    @cached_property
    def connections(self) -> list[tuple[Edge, str]]:
        """What the diagram draws, each with the sentence that it stands for."""
        found = [
            (Edge(link.source.place, link.target.place, link.kind), link.sentence)
            for link in self.links
            if link.source and link.target
        ]
        for table in self.tables:
            for field in table.spec.fields:
                if field.source_object and (target := self.table(field.source_object)):
                    text = f"{words.label_of(field)} in {table.name} is picked from {target.name}"
                    found.append((Edge(table.place, target.place, "pick"), text))
        return found[: limits.MAX_RELATIONS]

    @property
    def line_kinds(self) -> set[str]:
        return {edge.kind for edge, _ in self.connections}

    @property
    def diagrams(self) -> list["Diagram"]:
        """One for a narrow container and one for a wide one. The stylesheet shows either."""
        count, edges = len(self.tables), tuple(edge for edge, _ in self.connections)
        formats = (WIDE if count <= MOST_TABLES_IN_THREE_COLUMNS else LARGE, NARROW)
        return [Diagram(self, draw(count, edges, format)) for format in formats if count]


def has_details(plan: Plan) -> bool:
    return bool(plan.automations) or any(t.fields or t.sample_rows for t in plan.objects)


@dataclass
class Diagram:
    card: Card
    drawing: Drawing

    @property
    def lines(self) -> list[dict[str, object]]:
        pairs = zip(self.drawing.lines, self.card.connections, strict=True)
        return [{"line": line, "sentence": sentence} for line, (_, sentence) in pairs]

    @property
    def boxes(self) -> list[dict[str, object]]:
        return [
            {
                "box": box,
                "table": table,
                "lines": [line for line in self.drawing.lines if table.place in line.edge[:2]],
            }
            for box, table in zip(self.drawing.boxes, self.card.tables, strict=True)
        ]
