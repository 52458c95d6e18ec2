"""A rule as a sentence of lists to pick from."""

from collections.abc import Mapping

from builder.records.answers.pickers import Pickers
from builder.records.formulas import picking, syntax
from builder.records.formulas.routes import Place, Route, by_label
from builder.records.limits import MAX_NAME
from builder.records.plan import Plan, PlanAction, PlanAutomation, PlanTrigger
from builder.records.rules import describe
from builder.records.schema import Field, Rule, Schema, Table
from studio.errors import Invalid
from studio.text import quoted

FORMULA = "="  # No field has this slug.
SIDES = [("on", "on the day"), ("before", "before it"), ("after", "after it")]
HOURS = [(str(hour), f"at {hour}:00") for hour in range(24)]
TICKS = [("true", "ticked"), ("false", "not ticked")]
HINTS = {"date": "today, or today + 30", "datetime": "now"}
NEW = {"hour": "9"}


class RuleForm(Pickers):
    def __init__(self, schema: Schema, given: Mapping[str, str]) -> None:
        super().__init__(NEW | dict(given))
        self.table = self.pick_table("table", "Table", schema.tables)
        self.watched = self._pick_trigger()
        self.tested = self._pick_condition()
        self.action = self._pick_action(schema)
        self.ask("name", "Name", "Optional")

    def automation(self, plan: Plan, old: Rule | None) -> PlanAutomation:
        """Raises `Invalid`."""
        spec = PlanAutomation(
            key=old and f"rule_{old.id}",
            name=self._value("name").strip(),
            object=self.table.name,
            trigger=self._trigger(),
            action=self.action,
            only_if=self._condition() or None,
            enabled=bool(self.given.get("enabled")),
        )
        does = " ".join(describe(spec, plan).then.split())
        spec.name = spec.name or (does[:1].upper() + does[1:])[:MAX_NAME].strip()
        return spec

    @property
    def placeholders(self) -> list[tuple[str, str]]:
        """What an email can hold: each one's label, and how it is written."""
        return [(p.name(by_label), syntax.braced(p.name(by_label))) for p in _places(self.table)]

    def _pick_trigger(self) -> Field | None:
        fields = self.table.fields
        offers = {
            "record_created": ("is created", None),
            "status_changed": ("reaches a status", _of_kind(fields, "select", "checkbox")),
            "field_changed": ("has a change in", fields),
            "date_arrives": ("reaches a date", _of_kind(fields, "date", "datetime")),
        }
        possible = [(key, words) for key, (words, among) in offers.items() if among != []]
        trigger = self.pick("trigger", "What happens", possible)
        field = self.pick_field("watched", "Which field", offers[trigger][1] or [])
        if field and trigger == "date_arrives":
            if self.pick("side", "When", SIDES) != "on":
                self.ask("days", "How many days", default="1")
            if field.kind.key == "date":
                self.pick("hour", "At what time", HOURS)
        elif field and _holds_a_value(field):
            self._ask_value("to_value", field, "anything" if trigger == "field_changed" else "")
        return field

    def _pick_condition(self) -> Field | None:
        fields = [field for field in self.table.fields if not field.messaging]
        choices = [("", "(always)"), *((f.slug, f.label) for f in fields), (FORMULA, "a formula…")]
        slug = self.pick("if_field", "Only if", choices)
        if slug == FORMULA:
            self.ask("only_if", "Formula", '{Total} > 100 and {Status} <> "Paid"')
        elif slug:
            self.pick_test(self.table.field(slug))
            return self.table.field(slug)
        return None

    def _pick_action(self, schema: Schema) -> PlanAction:
        choices = [
            ("update_field", "set its"),
            *[("update_linked", "update its linked")] * bool(self.table.links),
            ("create_record", "create a record in"),
            ("send_email", "send an email"),
            ("call_webhook", "call a webhook"),
        ]
        action = PlanAction(type=self.pick("action", "What to do", choices))
        if action.type == "call_webhook":
            action.url = self.ask("url", "Web address", "https://")
        elif action.type == "send_email":
            emails = (p for p in _places(self.table) if p.field and p.field.kind.key == "email")
            usual = next((syntax.braced(place.name(by_label)) for place in emails), "")
            action.to = self.ask("to", "To", "name@example.com", default=usual)
            action.subject = self.ask("subject", "Subject")
            action.body = self.ask("body", "Message")
        else:
            self._pick_change(action, schema)
        return action

    def _pick_change(self, action: PlanAction, schema: Schema) -> None:
        table, creates = self.table, action.type == "create_record"
        if creates:
            table = self.pick_table("target", "In which table", schema.tables)
            action.target_object = table.name
        elif action.type == "update_linked":
            link = self.pick_field("link", "Which link", table.links)
            assert link
            action.link, table = link.name, link.linked
        settable = [f for f in table.fields if _holds_a_value(f) and not f.read_only]
        if field := self.pick_field("field", "Field to set", settable, none="nothing" * creates):
            action.field = field.name
            action.value = self._ask_value("value", field, "" if field.required else "empty")

    def _ask_value(self, name: str, field: Field, blank: str) -> str:
        label = "Becomes" if name == "to_value" else "New value"
        options = TICKS if field.kind.key == "checkbox" else [(o, o) for o in field.options]
        if options and field.type != "multi_select":
            return self.pick(name, label, [*options, ("", blank)] if blank else options)
        return self.ask(name, label, HINTS.get(field.type, blank) if name == "value" else blank)

    def _trigger(self) -> PlanTrigger:
        days = self._value("days").strip() if "days" in self.controls else "0"
        if not (days.isdecimal() and len(days) < 7):
            raise Invalid(f"{quoted(days)} is not a whole number of days.")
        return PlanTrigger(
            type=self._value("trigger"),
            field=self.watched and self.watched.name,
            to_value=self._value("to_value") or None,
            offset_days=int(days) * (-1 if self._value("side") == "before" else 1) or None,
            hour=int(self._value("hour") or 0) or None,
        )

    def _condition(self) -> str:
        if self.tested is None:
            return self._value("only_if")
        return picking.condition(None, self.tested, self._value("if_test"), self._value("if_value"))

    def _value(self, name: str) -> str:
        return self.controls[name].value if name in self.controls else ""


def _places(table: Table) -> list[Place]:
    own = [Place(None, field) for field in table.fields if not field.messaging]
    links = [Route(link, False) for link in table.links if not link.many]
    return own + [Place(r, field) for r in links for field in r.far.columns if not field.messaging]


def _of_kind(fields: list[Field], *keys: str) -> list[Field]:
    return [field for field in fields if field.kind.key in keys]


def _holds_a_value(field: Field) -> bool:
    return field.target is None and field.type != "file"
