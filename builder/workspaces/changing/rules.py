"""Rules that only a built workspace is offered: dates that arrive, linked records and email."""

import re
from dataclasses import dataclass

from builder.records.plan import PlanAction, PlanObject, PlanTrigger
from builder.workspaces.card.references import links_from
from builder.workspaces.card.words import label_of
from builder.workspaces.changing.wording import Reader
from builder.workspaces.planning.details.rules import CONDITION, RuleBuilder
from builder.workspaces.planning.details.samples import title_field
from builder.workspaces.planning.language.names import mentions
from builder.workspaces.planning.reading import pieces

COUNTS = ["a", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
OFFSET = re.compile(
    rf"\b(?P<count>\d{{1,3}}|one|the|{'|'.join(COUNTS)}) "
    r"(?P<unit>day|week)s? (?P<way>before|after)\b",
    re.IGNORECASE,
)
ARRIVAL = re.compile(r"\b(arrives|comes|is reached|is today|(?P<past>passe[sd]|is past))\b", re.I)
ADDRESS = re.compile(r"[^\s@,]+@[^\s@,]+\w")


@dataclass
class FullRuleBuilder(RuleBuilder):
    reader: Reader

    what_rules_do = "You can set it up under Rules, which also has conditions and webhooks."

    def is_message(self, action: str) -> bool:
        is_email = re.search(r"(?i)\be-?mail", pieces.masked(action))
        return super().is_message(action) and not is_email

    def has_condition(self, trigger: str) -> bool:
        return bool(CONDITION.search(ARRIVAL.sub("", OFFSET.sub("", trigger))))

    def _trigger(self, text: str, table: PlanObject) -> PlanTrigger | None:
        offset, arrival = OFFSET.search(text), ARRIVAL.search(text)
        dates = [field for field in table.fields if field.type in ("date", "datetime")]
        named = [field for _, field in self.reader.field_mentions(text, dates)]
        if not (offset or (arrival and named)):
            return super()._trigger(text, table)
        if not dates:
            return None
        choices = {label_of(field): field for field in named[:1] or dates}
        field = self.reader.editor.choose(f"Which date of {table.name} do you mean?", choices)
        days = _days(offset) if offset else int(bool(arrival and arrival["past"]))
        return PlanTrigger(type="date_arrives", field=field.name, offset_days=days or None)

    def _action(self, text: str, table: PlanObject, when: PlanTrigger) -> PlanAction | None:
        if super().is_message(text):
            return self._email(text, table)
        verb = self.words.find(pieces.masked(text), "make", "set")
        for link in links_from(self.plan, table) if verb else []:
            target = self.reader.editor.table(link.target_object)
            said = mentions(pieces.masked(text), [label_of(link), link.target_object])
            if verb and target and target is not table and said:
                action = super()._action(text, target, when)
                if action and action.field and self.words.is_a(verb[0], "set"):
                    update = {"type": "update_linked", "link": link.name}
                    return action.model_copy(update=update) if not action.target_object else None
        return super()._action(text, table, when)

    def _email(self, text: str, table: PlanObject) -> PlanAction | None:
        """The words are the author's, or else the record's title. The rule editor has the rest."""
        places = {
            f"{label_of(f)} in {table.name}": f.name for f in table.fields if f.type == "email"
        }
        for link in links_from(self.plan, table):
            target = self.reader.editor.table(link.target_object)
            fields = target.fields if target and link.relation_type == "belongsTo" else []
            theirs = {label_of(link): f"{link.name}.{f.name}" for f in fields if f.type == "email"}
            if theirs and mentions(text, theirs):
                places = theirs
                break
            places |= theirs
        address, title = ADDRESS.search(text), title_field(table)
        if not (title and (address or places)) or (not address and re.search(r"\b(me|us)\b", text)):
            return None
        to = (
            address[0]
            if address
            else f"{{{self.reader.editor.choose('Who gets the email?', places)}}}"
        )
        quoted = pieces.QUOTED.search(text)
        subject = f"{table.name}: {{{title.name}}}"
        return PlanAction(
            type="send_email", to=to, subject=subject, body=quoted[0][1:-1] if quoted else subject
        )


def as_rule(sentence: str) -> str:
    """ "Email the guest two days before arrival" has a trigger, though it has no "when"."""
    found = OFFSET.search(pieces.masked(sentence))
    if found and found.start():
        before = re.sub(r"(?i)^(when|if)\b.*", "", sentence[: found.start()]).strip(" ,")
        return f"When {sentence[found.start() :]}, {before}" if before else sentence
    return f"When {sentence}" if found else sentence


def _days(offset: re.Match[str]) -> int:
    count = offset["count"].lower()
    number = int(count) if count.isdecimal() else COUNTS.index(count) + 1 if count in COUNTS else 1
    return (
        number * (7 if offset["unit"] == "week" else 1) * (-1 if offset["way"] == "before" else 1)
    )
