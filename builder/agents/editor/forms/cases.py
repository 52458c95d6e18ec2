"""The form for a test."""

from builder.agents.editor.forms.controls import Check, Checks, Control, Lines, Select, Text
from builder.agents.editor.forms.nesting import Group, Pairs, Rows, card, stack
from builder.agents.editor.forms.work import procedure_options, tool_options
from builder.agents.shapes.config import Config

ESCALATES = [(None, "Either way"), (True, "It must"), (False, "It must not")]
LINES = Rows("lines", "What is said", row=Text("", "Line", rows=1), noun="line", look="numbered")


def case(config: Config) -> Group:
    about: list[Control] = [
        Text("title", "Name", required=True),
        Text("goal", "What should happen", rows=1, required=True),
        Text("requirement", "What it is there to prove", rows=1),
    ]
    if config.procedures:
        about.append(Select("procedure", "Procedure", procedure_options(config)))
    checks = Group(
        "expect",
        "Checks",
        _checks(config),
        look="card",
        help="These come first. The model's judgement can fail a test, but never rescue one.",
    )
    return stack(card("Test", *about), _script(config), checks)


def _script(config: Config) -> Group:
    if config.type == "background":
        return card("Input", Text("input", "What the agent is given", rows=4, required=True))
    if config.type == "translation":
        return card("Conversation", LINES, Check("outgoing", "The rep says this, not the customer"))
    return card(
        "The customer",
        LINES,
        Text("situation", "Situation", rows=1, help="With no lines, a model plays this customer."),
        Check("verified", "They have proved who they are"),
        Text(
            "verified_as",
            "As",
            placeholder="Nobody real",
            help="An email or id, whose records in your tables they reach.",
        ),
    )


def _checks(config: Config) -> list[Control]:
    checks: list[Control] = [Lines("says", "It must say", help="One fact to a line.")]
    if config.tools:
        tools = tool_options(config, "Choose a tool")
        call = stack(Select("tool", "Tool", tools), Pairs("arguments", "With", noun="input"))
        checks.append(Rows("calls", "It must use", row=call, noun="tool", look="boxed"))
        checks.append(Checks("never_calls", "It must not use", tools[1:]))
    if config.type == "background":
        checks.append(Pairs("values", "It must find"))
    elif config.type != "translation":
        checks.append(Select("escalates", "Handing over to a person", ESCALATES))
    return checks
