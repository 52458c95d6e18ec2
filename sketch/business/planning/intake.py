"""What visitors are asked, and the table that their answers go to.

The form and the assistant's tools are both worked out from this, so they cannot disagree.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from builder.agents.planning.reading.phrases import listed_details
from builder.records import outside
from builder.records.plan import Plan, PlanField, PlanObject
from builder.records.schema import Field, Schema, Table
from builder.records.validation import draft_of
from sketch.business.reading.wishes import DETAILS, PURPOSE, Wishes
from sketch.connections import purposes
from sketch.rendering.controls import INPUTS
from sketch.understanding.words import list_entries, pattern
from studio.errors import Invalid
from studio.text import quoted

MOST_ASKED = 10
BY_FORM, BY_CHAT = "Form", "Chat"


@dataclass(frozen=True)
class Purpose:
    cue: str
    table: str
    offer: str  # As a choice in the interview.
    heading: str  # Of the form.
    job: str  # The assistant's.
    says: Sequence[str]  # How a customer might ask for it.
    done: str  # The status of one that came to something.
    details: Sequence[str] = ()  # Asked for unless the author lists their own.

    @property
    def form(self) -> purposes.Purpose:
        """The button and the thank-you that such a form has on any page."""
        return purposes.purpose_of(self.table) or purposes.ENQUIRY


ENQUIRY = "enquiry"
PURPOSES = {
    ENQUIRY: Purpose(
        r"[ei]nquir|contact form|get in touch|messages?\b|leads?\b|call-?back",
        "Enquiry",
        "Send an enquiry",
        "Send an enquiry",
        "Take an enquiry",
        ["I have an enquiry.", "Can I leave a message?", "Please get back to me."],
        "Won",
    ),
    "booking": Purpose(
        r"book(?!s\b|shop|store|keep)|reserv|appointment|schedul",
        "Booking request",
        "Ask for a booking",
        "Request a booking",
        "Take a booking request",
        ["I want to make a booking.", "Can you fit me in this week?", "I need an appointment."],
        "Booked",
        ["Preferred date"],
    ),
    "order": Purpose(
        r"(?<!in )(?:pre-?)?order",
        "Order request",
        "Place an order",
        "Place an order",
        "Take an order",
        ["I'd like to place an order.", "Can I order something?"],
        "Confirmed",
    ),
    "quote": Purpose(
        r"quot(?:e|ation)|estimate",
        "Quote request",
        "Ask for a quote",
        "Ask for a quote",
        "Take a quote request",
        ["Can I get a quote?", "I'd like an estimate for a job."],
        "Won",
    ),
    "sign-up": Purpose(
        r"sign(?:ing)?[ -]?up|enrol|register|join\b|apply\b|waiting list",
        "Sign-up request",
        "Sign up",
        "Sign up",
        "Take a sign-up",
        ["I'd like to sign up.", "How do I join?"],
        "Joined",
    ),
}
USUAL_DETAILS = {
    "Phone": r"phone|mobile|cell\b|(?<=and )number|(?<=their )number",
    "Address": r"(?<!mail )(?<!our )address",
    "Postcode": r"post ?code",
}
ASKING = pattern(r"\b(?:asks?|asking|collects?|collecting|takes?|taking|gets?|leave|with)\b.*")
# "It must never quote" asks for no form for quotes.
RULED_OUT = pattern(r"""\b(?:never|not|no|cannot|(?:do|does|ca|must|should|wo)n't|without
    |instead of|rather than)\b(?:(?! but )[^,;.])*""")


class Asked(BaseModel):
    key: str  # Of the field in the plan.
    required: bool = False
    role: str = ""  # "name", "email" or "message". Other details have none.


class Intake(BaseModel):
    purpose: str
    table: str  # By its key in the plan, which outlasts a rename.
    name: str  # As it was last known, for a plan that comes back without keys.
    asked: list[Asked]
    channel: str  # The key of the field that says "Form" or "Chat".
    names: dict[str, str] = {}  # Of the fields, by key, likewise.
    wording: dict[str, str] = {}  # Translations, for a business that is not in English.

    def table_in(self, plan: Plan) -> PlanObject | None:
        by_key = (table for table in plan.objects if table.key == self.table)
        return next(by_key, None) or next((t for t in plan.objects if t.name == self.name), None)

    def field_in(self, table: PlanObject, key: str) -> PlanField | None:
        by_name = (field for field in table.fields if field.name == self.names.get(key))
        return next((field for field in table.fields if field.key == key), next(by_name, None))

    def worded(self, text: str) -> str:
        return self.wording.get(text, text)


class Ids(BaseModel):
    """An intake's table and fields in one schema, drafted or built."""

    table: int
    fields: dict[str, int]  # By key in the plan.


@dataclass(frozen=True)
class Inbox:
    """An intake, with the table as it is now."""

    intake: Intake
    table: Table
    asked: list[tuple[Field, Asked]]
    channel: Field | None

    @property
    def purpose(self) -> Purpose:
        return PURPOSES[self.intake.purpose]

    def arriving_by(self, way: str) -> dict[Field, str]:
        """Nothing, if the author has taken that option or its field away."""
        option = self.intake.worded(way)
        return {self.channel: option} if self.channel and option in self.channel.options else {}


def purpose_of(wishes: Wishes) -> str | None:
    if (answer := wishes.answer(PURPOSE)) and answer.chosen:
        return answer.chosen[0].value
    return next(filter(None, map(purpose_in, wishes.english("page", "agent"))), None)


def purpose_in(text: str) -> str | None:
    wanted = RULED_OUT.sub("", text)
    named = [key for key, one in PURPOSES.items() if pattern(rf"\b(?:{one.cue})").search(wanted)]
    # An assistant that takes enquiries and bookings needs what a booking needs.
    return min(named, key=lambda key: key == ENQUIRY, default=None)


def details_of(wishes: Wishes) -> list[str]:
    """What the author says that visitors should be asked for."""
    if answer := wishes.answer(DETAILS):
        return [*(option.label for option in answer.chosen), *list_entries(wishes.typed(DETAILS))]
    return [detail for text in wishes.english("page", "agent") for detail in details_in(text)]


def details_in(text: str) -> list[str]:
    text = RULED_OUT.sub("", text)
    asking = ASKING.search(text)
    if not asking or pattern(r"with (?:our|my)\b").match(asking[0]):
        return []
    usual = [label for label, cue in USUAL_DETAILS.items() if pattern(cue).search(asking[0])]
    return listed_details(pattern(r"(?<=take) down|(?<=takes) down").sub("", text)) or usual


def ids_in(intake: Intake, plan: Plan, schema: Schema) -> Ids:
    """Refuses a plan that has lost what visitors need."""
    planned = intake.table_in(plan)
    if planned is None:
        raise Invalid(
            f"What visitors send goes to {quoted(intake.name)}, so that table has to stay. "
            "It can be renamed."
        )
    table = next(each for each in schema.tables if each.name == planned.name.strip())
    by_name = {field.name: field for field in table.fields if field.type in INPUTS}
    found = ((key, intake.field_in(planned, key)) for key in intake.names)
    ids = {key: by_name[spec.name].id for key, spec in found if spec and spec.name in by_name}
    reaching = {field.id for field in table.fields if field.type in ("email", "phone")}
    if not reaching & {ids.get(one.key) for one in intake.asked}:
        raise Invalid(
            f"Visitors have to leave an email address or a phone number, so {quoted(table.name)} "
            "has to keep the field that they are asked for."
        )
    return Ids(table=table.id, fields=ids)


def inbox_of(intake: Intake, ids: Ids, table: Table) -> Inbox:
    by_id = {field.id: field for field in table.fields if field.type in INPUTS}
    fields = {key: by_id[id] for key, id in ids.fields.items() if id in by_id}
    asked = [(fields[one.key], one) for one in intake.asked if one.key in fields]
    if not asked:
        raise outside.Gone(f"The fields that visitors fill in have left {quoted(table.name)}.")
    return Inbox(intake, table, asked, fields.get(intake.channel))


def drafted_inbox(intake: Intake, plan: Plan) -> Inbox:
    schema = draft_of(plan).schema
    ids = ids_in(intake, plan, schema)
    return inbox_of(intake, ids, next(each for each in schema.tables if each.id == ids.table))
