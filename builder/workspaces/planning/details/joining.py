"""Links the sample rows of different tables, and names those that have no title yet."""

from builder.records.plan import PlanObject
from builder.workspaces.planning.details.samples import title_field
from builder.workspaces.planning.interface import Proposal
from builder.workspaces.planning.language.names import match_name
from builder.workspaces.planning.language.nouns import as_one
from builder.workspaces.planning.language.vocabulary import Words


class Joiner:
    def __init__(self, proposal: Proposal, fresh: list[PlanObject]) -> None:
        self.plan, self.memory = proposal.plan, proposal.memory
        self.tables = {table.name: table for table in self.plan.objects}
        self.fresh = fresh

    def join(self) -> None:
        for table in self.fresh:
            self._name_rows(table)
        for table in self.fresh:
            for name, target, many in self._links(table):
                titles = self._titles(target)
                for n, row in enumerate(table.sample_rows):
                    picked = [
                        titles[at] for at in self._picks(table, n, name, target, many) if titles[at]
                    ]
                    if picked:
                        row[name] = picked if many else picked[0]

    def _links(self, table: PlanObject) -> list[tuple[str, PlanObject, bool]]:
        links = [
            (link.name, link.target_object, link.relation_type == "hasMany")
            for link in self.plan.relations
            if link.source_object == table.name
        ]
        links += [(f.name, f.source_object, False) for f in table.fields if f.source_object]
        return [(name, self.tables[to], many) for name, to, many in links if to in self.tables]

    def _titles(self, table: PlanObject) -> list[str]:
        title = title_field(table)
        return [str(row.get(title.name) or "") if title else "" for row in table.sample_rows]

    def _picks(
        self, table: PlanObject, row: int, link: str, target: PlanObject, many: bool
    ) -> list[int]:
        """Which of the target's rows this row links to: as in the template, or else in step."""
        count = len(target.sample_rows)
        ours, theirs = (self.memory.wish_for(t, self.plan) for t in (table, target))
        if not count or (table is target and not row):
            return []
        if pasted := ours.linked_values.get(theirs.name, [])[row : row + 1]:
            titles = self._titles(target)
            if found := match_name(pasted[0], titles):
                return [titles.index(found)]
        if ours.source and ours.source == theirs.source and ours.example and theirs.example:
            keys = [
                r.key or ""
                for r in self.plan.relations
                if (r.source_object, r.name) == (table.name, link)
            ]
            name = self.memory.example_links.get(keys[0], link) if keys else link
            rows = ours.example.sample_rows
            if any(name in given for given in rows):
                value = rows[row % len(rows)].get(name)
                wanted = value if isinstance(value, list) else [value]
                titles = self._titles(theirs.example)
                return list(dict.fromkeys(titles.index(t) % count for t in wanted if t in titles))
        first = 0 if table is target else row % count
        return list(dict.fromkeys([first, (first + 1) % count])) if many else [first]

    def _name_rows(self, table: PlanObject) -> None:
        if not (title := title_field(table)):
            return
        kind = as_one(table.name, Words(self.memory.language))
        seen: list[str] = []
        for n, row in enumerate(table.sample_rows):
            name = str(row.get(title.name) or "")
            if not name or name.casefold() in seen:
                party = self._party(table, n, [table.name])
                name = f"{name or kind} – {party}" if party else f"{name or kind} {n + 1}"
            row[title.name] = name if name.casefold() not in seen else f"{name} {n + 1}"
            seen.append(str(row[title.name]).casefold())

    def _party(self, table: PlanObject, row: int, visited: list[str]) -> str:
        """The title of the person or thing that a row is for, however far away."""
        links = sorted(self._links(table), key=lambda link: self._remoteness(link[1]))
        for name, target, many in links:
            for at in [] if target.name in visited else self._picks(table, row, name, target, many):
                title = self._titles(target)[at]
                if title and " – " not in title:
                    return title
                if party := self._party(target, at, [*visited, target.name]):
                    return party
        return ""

    def _remoteness(self, table: PlanObject) -> int:
        return {"customer": 0, "worker": 2}.get(
            self.memory.wish_for(table, self.plan).role or "", 1
        )
