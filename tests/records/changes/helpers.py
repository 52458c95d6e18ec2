"""A workspace with something of everything, and short ways to change it."""

from builder.records import sql
from builder.records.changes import actions, restoring, trash, undoing
from builder.records.changes.keys import named_in
from builder.records.changes.preparing import Edit
from builder.records.changes.pruning import without
from builder.records.plan import PlanField
from tests.records.plans import Built, becomes, field, formula, link, plan, rule, sets, table


def bookings():
    confirmed = {"conditions": [{"field": "status", "operator": "any_of", "value": ["Confirmed"]}]}
    owed = 'sum({Booking.total} where {Booking.status} = "Confirmed")'
    return plan(
        table("Guest", field("name"), formula("owed", owed), is_contact=True),
        table(
            "Booking",
            field("title"),
            field("status", "select", options=["New", "Confirmed", "Done"]),
            field("nights", "number"),
            field("rate", "currency"),
            formula("total", "{nights} * {rate}"),
            field("note"),
            field("extras", "multi_select", options=["Cot", "Dog"]),
            field("paid", "checkbox"),
            field("arrives", "datetime"),
            field("number", "serial_number"),
            views=[
                {"type": "table", "columns": [{"field": "note", "width": 300}]},
                {"type": "kanban", "group_by": "status"},
                {"type": "table", "name": "Confirmed", "where": confirmed},
            ],
        ),
        links=[link("guest", "Booking", "Guest"), link("party", "Booking", "Guest", "hasMany")],
        rules=[rule("Mark paid", "Booking", becomes("status", "Done"), sets("paid", "true"))],
    )


class Hotel(Built):
    def __init__(self, actor):
        super().__init__(bookings(), actor)
        ada, bo = self.ada, self.bo = self.add("guest", name="Ada"), self.add("guest", name="Bo")
        shared = {"rate": "80.5", "guest": ada.id}
        self.first = self.add(
            "booking",
            title="First",
            status="Confirmed",
            nights=2,
            note="$1,200.50",
            extras=["Cot", "Dog"],
            arrives="2026-03-14T09:30",
            party=[ada.id, bo.id],
            **shared,
        )
        self.second = self.add(
            "booking", title="Second", status="Done", nights="1.5", note="ask Bo", **shared
        )
        self.third = self.add("booking", title="Third", note="Bo", party=[bo.id])

    @property
    def plan(self):
        self.workspace.refresh_from_db()
        return actions.current_plan(self.workspace)

    def setting(self, key, renamed=None, **settings):
        plan = self.plan
        vars(named_in(plan)[key]).update(settings)
        return Edit(plan=plan, renamed_options={key: renamed} if renamed else {})

    def adding(self, name, type="text", **settings):
        plan = self.plan
        named_in(plan)["booking"].fields.append(PlanField(name=name, type=type, **settings))
        return Edit(plan=plan)

    def removing(self, *keys):
        return Edit(plan=without(self.plan, keys))

    def preview(self, edit):
        lines = actions.preview(self.workspace, edit, actor=self.actor).lines
        return {line.text: line.effects for line in lines}

    def change(self, edit):
        return actions.make_change(self.workspace, edit, actor=self.actor)

    def undo(self, change):
        undoing.undo_change(change, actor=self.actor)

    def trashed(self):
        return {item.key: item for item in trash.trash_of(self.workspace)}

    def restore(self, key):
        return restoring.restore(self.trashed()[key], actor=self.actor)

    def column(self, slug, table="booking"):
        field = self[table].field(slug)
        return [field.to_json(record.values[slug]) for record in self.all(table)]

    def state(self):
        """All that a person could tell apart."""
        tables = self["guest"].schema.tables
        return self.plan, [
            ([f.slug for f in t.fields], [r.values for r in self.all(t.slug)], searchable(t))
            for t in tables
        ]


def searchable(table):
    rows = sql.fetch(f"SELECT title_key, search_key FROM {table.sql_name} ORDER BY id")
    return [(title, sorted(words.split())) for title, words in rows]
