"""Builds the rules that an author described, and carries a template's over."""

import re
from dataclasses import dataclass

from builder.records import limits
from builder.records.plan import (
    Plan,
    PlanAction,
    PlanAutomation,
    PlanField,
    PlanObject,
    PlanTrigger,
)
from builder.workspaces.planning import asks
from builder.workspaces.planning.details.samples import title_field
from builder.workspaces.planning.interface import Proposal
from builder.workspaces.planning.language.names import as_written, match_name, mentions, tidy
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.reading.rules import ACTIONS, halves, without_preamble
from studio.engines.errors import BadReply
from studio.engines.session import ModelSession

CONDITION = re.compile(
    r"[<>]|\b(below|above|less than|more than|greater|exceeds?|"
    r"passes|passed|days? (before|after)|older than)\b"
)


def add_rule(
    model: ModelSession, proposal: Proposal, sentence: str, builder: "RuleBuilder | None" = None
) -> None:
    """Add the rules that a sentence asks for, or say why not."""
    builder = builder or RuleBuilder(proposal, Words(proposal.memory.language))
    parts = halves(sentence, builder.words)
    actions = builder.actions_in(parts[1]) if parts else [""]
    for action in actions:
        rule = builder.build(parts[0], action) if parts else None
        impossible = builder.is_message(action) or builder.has_condition(
            parts[0] if parts else sentence
        )
        if not rule and not impossible and len(actions) == 1:
            rule = builder.build_with_model(model, sentence)
        said = without_preamble(sentence, builder.words)
        if rule:
            rule.name = tidy(action if len(actions) > 1 or (len(said) > 60 and action) else said)
            proposal.plan.automations.append(rule)
        else:
            part = f"“{action}” in " if len(actions) > 1 else ""
            why = builder.what_rules_do
            proposal.notice(f"{part}“{said[:300]}” cannot be built as a rule. {why}")


def example_rules(proposal: Proposal) -> list[PlanAutomation]:
    names = proposal.memory.example_names(proposal.plan)
    rules = []
    for rule in (rule.model_copy(deep=True) for rule in proposal.memory.example_rules):
        if rule.object in names and rule.action.target_object in (None, *names):
            rule.object = names[rule.object]
            rule.action.target_object = names.get(rule.action.target_object or "")
            if not Words(proposal.memory.language).english:
                _translate(rule, proposal.memory.translations)
            rules.append(rule)
    return rules


def _translate(rule: PlanAutomation, said: dict[str, str]) -> None:
    """Its name, which becomes the title of what it makes, is put together from known words."""
    trigger, action = rule.trigger, rule.action
    trigger.to_value = said.get(trigger.to_value or "", trigger.to_value)
    action.value = said.get(action.value or "", action.value)
    if action.target_object and action.field in ("title", "name"):
        action.field = action.value = None
    cause = " ".join(filter(None, [rule.object, trigger.to_value]))
    rule.name = f"{action.target_object or action.value}: {cause}"[: limits.MAX_NAME]


@dataclass
class RuleBuilder:
    proposal: Proposal
    words: Words

    what_rules_do = (
        "In a plan, a rule starts when a record is added or a field changes, and it can set a "
        "field of that record or add a record to another table. Once the workspace is built, "
        "rules can also wait for a date and send email."
    )

    @property
    def plan(self) -> Plan:
        return self.proposal.plan

    def actions_in(self, text: str) -> list[str]:
        actions: list[str] = []
        for item in pieces.items(text, self.words):
            if not actions or self.words.starts(
                self.words.without_leading(item, "leading"), *ACTIONS
            ):
                actions.append(item)
            else:
                actions[-1] = text[text.find(actions[-1]) : text.rfind(item) + len(item)]
        return actions or [text]

    def is_message(self, action: str) -> bool:
        verb = self.words.find(pieces.masked(action), *ACTIONS)
        return bool(verb and self.words.is_a(verb[0], "send"))

    def has_condition(self, trigger: str) -> bool:
        return bool(CONDITION.search(trigger))

    def build(self, trigger: str, action: str) -> PlanAutomation | None:
        if self.is_message(action) or self.has_condition(trigger):
            return None
        for table in self._tables_in(trigger)[:1] or self._tables_in(action) + self.plan.objects:
            if (when := self._trigger(trigger, table)) and (
                then := self._action(action, table, when)
            ):
                return PlanAutomation(name="", object=table.name, trigger=when, action=then)
        return None

    def build_with_model(self, model: ModelSession, sentence: str) -> PlanAutomation | None:
        """The model only says which of the author's words are which part."""
        try:
            parts = asks.rule_parts(model, sentence)
        except BadReply:
            return None
        quoted = (parts.table, parts.watched, parts.becomes, parts.target, parts.value)
        table, watched, becomes, target, value = (
            as_written(part, sentence) or "" for part in quoted
        )
        if parts.then == "other" or not target:
            return None
        trigger = {
            "created": "created",
            "changes": f"{watched} changes",
            "becomes": f"{watched} {becomes}",
        }
        action = f"create {target}" if parts.then == "create" else f"set {target} to"
        return self.build(
            f"{table} {trigger[parts.when]}", f"{action} “{value}”" if value else action
        )

    def _tables_in(self, text: str) -> list[PlanObject]:
        names = self.proposal.memory.names_now(self.plan)
        tables = {table.name: table for table in self.plan.objects}
        return [
            tables[names[found.name]]
            for found in mentions(pieces.masked(text), names, by_last_word=True)
        ]

    def _fields_in(self, text: str, table: PlanObject) -> list[PlanField]:
        fields = {name: f for f in table.fields for name in (f.label or f.name, f.name)}
        found = mentions(text, fields) or mentions(
            text, {f.label: f for f in table.fields}, by_last_word=True
        )
        return [fields[mention.name] for mention in found if mention.name in fields]

    def _option_in(self, text: str, fields: list[PlanField]) -> tuple[PlanField, str] | None:
        for field in fields:
            if field.type == "select" and (found := mentions(text, field.options)):
                return field, found[-1].name
        return None

    def _trigger(self, text: str, table: PlanObject) -> PlanTrigger | None:
        named = self._fields_in(text, table)
        is_new = self.words.find(text, "created")
        chosen = self._option_in(text, named or table.fields)
        if chosen and not (is_new and not named and self.words.is_a(chosen[1], "created")):
            return PlanTrigger(type="status_changed", field=chosen[0].name, to_value=chosen[1])
        if named and named[0].type == "checkbox":
            ticked = "false" if re.search(r"\b(un\w+ed|not|no|false)\b", text) else "true"
            return PlanTrigger(type="status_changed", field=named[0].name, to_value=ticked)
        if chosen := self._new_option(text, named or table.fields, table, unless=bool(is_new)):
            return PlanTrigger(type="status_changed", field=chosen[0].name, to_value=chosen[1])
        if named and self.words.find(text, "changed", "created"):
            return PlanTrigger(type="field_changed", field=named[0].name)
        return PlanTrigger(type="record_created") if is_new and self._tables_in(text) else None

    def _new_option(
        self, text: str, fields: list[PlanField], table: PlanObject, *, unless: bool
    ) -> tuple[PlanField, str] | None:
        """The author's word joins options that the author did not choose themselves."""
        wish = self.proposal.memory.wish_for(table, self.plan)
        status = next((field for field in fields if field.type == "select"), None)
        parts = self.words.split(text, "to", "becomes")
        word = tidy(parts[-1])
        if unless or not status or len(parts) < 2 or not 0 < len(word.split()) <= 2:
            return None
        own = wish.field(status.label)
        if (
            (own and own.options)
            or self.words.is_a(word, "changed")
            or table not in self._tables_in(text)
        ):
            return None
        status.options.append(word)
        return status, word

    def _action(self, text: str, table: PlanObject, when: PlanTrigger) -> PlanAction | None:
        others = [other for other in self._tables_in(text) if other is not table]
        verb = self.words.find(pieces.masked(text), "make", "set")
        if others and (not verb or self.words.is_a(verb[0], "make")):
            return self._creation(text, others[0])
        before, value = self._assignment(text)
        named = self._fields_in(before, table)
        if others and not named and not self.words.find(text, "belongs"):
            return None  # It would change a record of another table.
        if others and self._fields_in(before, others[0]):
            return None
        if chosen := self._option_in(value or text, named or table.fields):
            return PlanAction(type="update_status", field=chosen[0].name, value=chosen[1])
        field = next(iter(named or self._fields_in(text, table)), None)
        if field and (value := self._value(field, value)):
            return PlanAction(type="update_field", field=field.name, value=value)
        return None

    def _assignment(self, text: str) -> tuple[str, str]:
        """What stands before and after the "to" of "set the note to Thanks"."""
        shown = pieces.masked(text)
        found = (
            re.search("[=:]", shown)
            or self.words.find(shown, "to")
            or self.words.find(shown, "becomes")
        )
        quoted = pieces.QUOTED.search(text)
        if quoted:
            return text.replace(quoted[0], ""), quoted[0][1:-1]
        return (text[: found.start()], text[found.end() :].strip(" .")) if found else (text, "")

    def _value(self, field: PlanField, said: str) -> str:
        if field.type == "checkbox":
            return "false" if self.words.is_a(said, "nay") else "true"
        if field.type in ("date", "datetime"):
            if days := re.search(r"(\d+) days?|\+ ?(\d+)", said):
                return f"today + {days[1] or days[2]}"
            return (
                ("today" if field.type == "date" else "now")
                if not said or self.words.find(said, "today")
                else said
            )
        return said.strip("%$£€ ") if field.type in ("number", "currency", "percent") else said

    def _creation(self, text: str, target: PlanObject) -> PlanAction:
        action = PlanAction(type="create_record", target_object=target.name)
        quoted = pieces.QUOTED.search(text)
        after = re.search(r"(?:\b(?:called|named|titled|saying|to)\s|:)(.+)", text)
        chosen = self._option_in(text, self._fields_in(pieces.masked(text), target))
        title = title_field(target)
        if chosen:
            action.field, action.value = chosen[0].name, chosen[1]
        elif title and (quoted or after):
            value = quoted[0][1:-1] if quoted else tidy(after[1] if after else "")
            if not match_name(value, [target.name]):
                action.field, action.value = title.name, value
        return action
