"""The form for a tool: what it takes, its guards, and what answers it."""

from collections.abc import Sequence

from builder.agents.editor import words
from builder.agents.editor.forms.controls import Check, Control, Lines, Name, Options, Select, Text
from builder.agents.editor.forms.nesting import Group, Pairs, Rows, card, columns, stack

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
RESULT_HELP = (
    "“message” is said to the customer. {order_number} repeats an input; {today+3} is a date."
)


def _outcome(*conditions: Control) -> list[Control]:
    return [
        Text("name", "Name", required=True),
        *conditions,
        Pairs("result", "It answers", help=RESULT_HELP),
        Check("ok", "This counts as a success"),
        Pairs("remember", "It remembers, for later answers"),
        Pairs("example", "Inputs to try it with", noun="input"),
    ]


SAMPLE: list[Control] = [
    Rows(
        "scenarios",
        "Scenarios",
        row=stack(*_outcome(Pairs("when", "When the inputs are", noun="condition"))),
        noun="scenario",
        look="boxed",
        start={"ok": True},
        help="The first that matches is used. Case, spaces and hyphens make no difference.",
        shown_for=["sample"],
    ),
    Group("fallback", "When no scenario matches", _outcome(), look="boxed", shown_for=["sample"]),
    Text("guide", "How to try it", rows=1, shown_for=["sample"]),
]


def tool(*, is_new: bool, library: Options = ()) -> Group:
    kinds = [("sample", "Sample data"), ("placeholder", "Nothing yet: it always fails")]
    if library:
        kinds.append(("saved", "A tool from the library"))
    connection = [
        Select("kind", "Answered by", kinds),
        *SAMPLE,
        Select("tool_id", "Tool", library, shown_for=["saved"]),
    ]
    name: Sequence[Control] = [Name("name", "Name", required=True)] if is_new else []
    parameters = Rows(
        "parameters",
        row=PARAMETER,
        noun="input",
        look="boxed",
        start={"type": "text", "required": True},
    )
    return stack(
        card("Tool", *name, Text("description", "What it does", rows=1, required=True)),
        card("Inputs", parameters),
        GUARDS,
        Group("connection", "Answers", connection, look="card", switch="kind"),
    )
