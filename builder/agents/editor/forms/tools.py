"""The form for a tool: what it takes, its guards, and what answers it."""

from builder.agents.editor import words
from builder.agents.editor.forms.connections import connection
from builder.agents.editor.forms.controls import Check, Lines, Name, Select, Text
from builder.agents.editor.forms.nesting import Group, Rows, card, columns, stack
from studio.accounts.models import Member

PARAMETER = stack(
    columns(
        Name("name", "Name", required=True),
        Select("type", "Type", list(words.PARAMETER_TYPES.items())),
    ),
    Text("description", "What to ask for"),
    Lines("options", "Choices", help="One to a line.", shown_for=["choice"]),
    columns(
        Text("minimum", "At least", empty=None, placeholder="No limit"),
        Text("maximum", "At most", empty=None, placeholder="No limit"),
        shown_for=["number"],
    ),
    Check("required", "Needed every time"),
    switch="type",
)
GUARDS = card(
    "Guards",
    Check("requires_verification", "Only for a customer who has proved who they are"),
    Check("changes_something", "It changes something, so the customer confirms first"),
    help="These, and the limits on numbers, hold whatever is said to the agent.",
)
NEW_TOOL = {
    "connection": {
        "kind": "sample",
        "fallback": {"name": "Anything else", "ok": True, "result": {"message": ""}},
    }
}


def tool(actor: Member, *, is_new: bool, in_library: bool = False) -> Group:
    name = [Name("name", "Name", required=True)] if is_new else []
    start = {"type": "text", "required": True}
    return stack(
        card("Tool", *name, Text("description", "What it does", rows=1, required=True)),
        card("Inputs", Rows("parameters", row=PARAMETER, noun="input", look="boxed", start=start)),
        GUARDS,
        connection(actor, from_library=not in_library),
    )
