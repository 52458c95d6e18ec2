"""Forms for what an agent is told, and for the work that it does."""

from builder.agents.editor import words
from builder.agents.editor.forms.controls import Lines, Names, Options, Select, Text
from builder.agents.editor.forms.nesting import Group, Pairs, Rows, card, columns, stack
from builder.agents.shapes.config import Config


def tool_options(config: Config, none: str) -> Options:
    return [(None, none), *((tool.name, words.spelled_out(tool.name)) for tool in config.tools)]


def procedure_options(config: Config) -> Options:
    return [(None, "None"), *((each.key, each.name) for each in config.procedures)]


def instructions(config: Config) -> Group:
    return stack(
        card(
            "Instructions",
            Text("name", "Name", required=True),
            Text(
                "prompt", "Prompt", rows=5, help="Who the agent is, and how it goes about its work."
            ),
        ),
        card(
            "Rules",
            Rows("rules", row=Text("", "Rule", rows=1), noun="rule"),
            help="What it must always or never do. For a hard limit on an amount, edit the tool.",
        ),
        card(
            "Facts",
            Rows("facts", row=Text("", "Fact", rows=1), noun="fact"),
            help="What it may tell people: hours, prices, addresses.",
        ),
    )


def procedure(config: Config) -> Group:
    specialists = [(None, "The main agent"), *((s.key, s.name) for s in config.specialists)]
    step = columns(
        Text("text", "Step", rows=1, required=True, placeholder="What the agent does"),
        Select("tool", "Tool", tool_options(config, "No tool")),
    )
    return stack(
        card(
            "When it applies",
            columns(
                Text("name", "Name", required=True), Select("specialist", "Done by", specialists)
            ),
            Text("when", "What the customer wants", rows=1, required=True),
            Lines("phrases", "How they might put it", help="One to a line, up to 10."),
        ),
        card("Steps", Rows("steps", row=step, noun="step", look="numbered")),
    )


def specialist(config: Config) -> Group:
    return card(
        "Specialist",
        Text("name", "Name", required=True),
        Text("instructions", "Instructions", rows=4),
        help="Takes over the conversation for the procedures that name it.",
    )


def node(config: Config) -> Group:
    controls = [
        columns(
            Select("type", "Kind of step", [(k, v.label) for k, v in words.NODE_TYPES.items()]),
            Select("procedure", "Part of", procedure_options(config)),
        ),
        Text("text", "What it does", rows=2, required=True),
        Lines("options", "Sorts into", help="One to a line.", shown_for=["classify"]),
        Select(
            "tool",
            "Tool",
            tool_options(config, "Choose a tool"),
            help="Its inputs are the values of the same names, from earlier steps.",
            shown_for=["tool"],
        ),
        Names("outputs", "Values that it sets", help="One name to a line, for later steps to use."),
        Pairs("only_if", "Runs only if", noun="condition"),
    ]
    return Group("", "Step", controls, look="card", switch="type")
