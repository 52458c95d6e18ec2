"""The part of a tool's form that says what answers it."""

from builder.agents.access import library_of
from builder.agents.connecting.secrets import secrets_of
from builder.agents.editor.forms.controls import Check, Control, Select, Text
from builder.agents.editor.forms.nesting import Group, Pairs, Rows, columns, stack
from builder.agents.editor.forms.tables import OnTable
from builder.agents.editor.words import spelled_out
from studio.accounts.models import Member

RESULT_HELP = (
    "“message” is said to the customer. {order_number} repeats an input; {today+3} is a date."
)
METHODS = [(each, each) for each in ("GET", "POST", "PUT", "PATCH", "DELETE")]


def connection(actor: Member, *, from_library: bool) -> Group:
    kinds: list[tuple[str, str, list[Control]]] = [
        ("sample", "Sample data", _sample()),
        ("table", "A table in a workspace", [OnTable()]),
        ("http", "Your own system", _http(actor)),
        ("placeholder", "Nothing yet: it always fails", []),
    ]
    library = [(saved.pk, spelled_out(saved.name)) for saved in library_of(actor).only("name")]
    if from_library and library:
        kinds.append(("saved", "A tool from the library", [Select("tool_id", "Tool", library)]))
    choice = Select("kind", "Answered by", [(kind, label) for kind, label, _ in kinds])
    groups = [Group("", "", controls, shown_for=[kind]) for kind, _, controls in kinds if controls]
    return Group("connection", "Answers", [choice, *groups], look="card", switch="kind")


def _sample() -> list[Control]:
    scenarios = Rows(
        "scenarios",
        "Scenarios",
        row=stack(*_outcome(Pairs("when", "When the inputs are", noun="condition"))),
        noun="scenario",
        look="boxed",
        start={"ok": True},
        help="The first that matches is used. Case, spaces and hyphens make no difference.",
    )
    fallback = Group("fallback", "When no scenario matches", _outcome(), look="boxed")
    return [scenarios, fallback, Text("guide", "How to try it", rows=1)]


def _outcome(*conditions: Control) -> list[Control]:
    return [
        Text("name", "Name", required=True),
        *conditions,
        Pairs("result", "It answers", help=RESULT_HELP),
        Check("ok", "This counts as a success"),
        Pairs("remember", "It remembers, for later answers"),
        Pairs("example", "Inputs to try it with", noun="input"),
    ]


def _http(actor: Member) -> list[Control]:
    secrets = [(None, "None"), *((each.name, each.name) for each in secrets_of(actor))]
    field = columns(
        Text("name", "Name", placeholder="The system's name for it"),
        Text("value", "Value", rows=1, placeholder="{order_number}"),
    )
    return [
        Text(
            "url",
            "Address",
            required=True,
            placeholder="https://shop.example.com/orders/{order_number}",
            help="{order_number} is an input. {verified_customer} is who they proved to be.",
        ),
        columns(
            Select("method", "Method", METHODS),
            Text("seconds", "Seconds to wait", placeholder="10", empty="10"),
        ),
        Pairs("send", "It sends", row=field, help="With none, the inputs are sent as they are."),
        Pairs(
            "read",
            "It reads",
            help="Each result, and where it is in the answer, such as order.items.0.name. "
            "With none, the answer's plain values are read.",
        ),
        Text("message", "What to tell the customer", rows=1, placeholder="Your order is {status}."),
        Text("not_found", "What to tell them if nothing is found", rows=1),
        columns(
            Select("secret", "Secret", secrets, help="Add one under Agents, Secrets."),
            Text(
                "header", "Sent in the header", placeholder="Authorization", empty="Authorization"
            ),
        ),
    ]
