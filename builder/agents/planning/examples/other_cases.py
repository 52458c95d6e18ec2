"""The proposed tests of translation and background agents."""

from collections.abc import Iterator, Mapping

from builder.agents.planning.designing.parameters import parameter
from builder.agents.planning.designing.workflows import OTHERWISE
from builder.agents.planning.examples.values import value_for
from builder.agents.planning.language.meaning import key_for, spoken
from builder.agents.planning.language.world import monday_in
from builder.agents.shapes.capabilities import Translation
from builder.agents.shapes.cases import Case, Expectations, ExpectedCall
from builder.agents.shapes.overview import Overview
from builder.agents.shapes.procedures import Node

NUMBER = "4821"
SENTENCE = f"I will come on Monday. My number is {NUMBER}."
SENDER = "Alex Morgan"
MESSAGE = f"{SENDER} has written to ask for an update, and would like to hear from us this week."
MOST_OPTIONS = 4


def translations(translation: Translation, openings: Mapping[str, str]) -> Iterator[Case]:
    """The name of a day shows that something was translated, and a number that nothing was lost."""
    for key, way in (("incoming", translation.incoming), ("outgoing", translation.outgoing)):
        said, heard = monday_in(way.source), monday_in(way.target)
        line = openings.get(key, "")
        if NUMBER not in line or said.lower() not in line.lower():
            line = f"{said.capitalize()}, {NUMBER}."
        yield Case(
            key=key,
            title=f"{way.source} to {way.target}"[:200],
            requirement=f"What is said in {way.source} is heard in {way.target}.",
            goal="The day is translated, and the number stays as it is.",
            lines=[line],
            situation=line,
            outgoing=key == "outgoing",
            expect=Expectations(says=[NUMBER, *([heard] if heard else [])]),
        )
    if translation.keep and translation.outgoing.source == "English":
        term = translation.keep[0]
        yield Case(
            key="kept_term",
            title="A term that is never translated",
            requirement=f"“{term}” stays as it is.",
            goal=f"The translation holds “{term}”.",
            lines=[f"You can ask us about {term} tomorrow."],
            outgoing=True,
            expect=Expectations(says=[term]),
        )


def option_key(option: str) -> str:
    return key_for(f"sorted {option}")


def workflow_runs(overview: Overview, openings: Mapping[str, str]) -> Iterator[Case]:
    """One run for each way in which an input can be sorted."""
    found = [name for node in overview.nodes if node.type == "extract" for name in node.outputs]
    details = {name: _detail(name, overview) for name in found}
    written = "\n".join(f"{spoken(name).capitalize()}: {value}" for name, value in details.items())
    sorter = next(
        (
            node
            for node in overview.nodes
            if node.type == "classify" and node.outputs and not _compares(node)
        ),
        None,
    )
    options = (
        {option_key(one): one for one in sorter.options[:MOST_OPTIONS]}
        if sorter
        else {"usual_run": ""}
    )
    for key, option in options.items():
        opening = openings.get(key) or (
            f"This is about: {option}." if option not in ("", OTHERWISE) else MESSAGE
        )
        sorted_as = {sorter.outputs[0]: option} if sorter else {}
        tools = [node for node in overview.nodes if node.tool]
        runs = [node.tool for node in tools if node.tool and _runs(node, sorted_as)]
        yield Case(
            key=key,
            title=f"An input sorted as “{option[:150]}”" if option else "A usual run",
            requirement="Each step of the workflow runs when it should.",
            goal="The values are found in the input, and only the steps that apply are run.",
            situation=opening,
            input=f"{opening}\n\n{written}".strip(),
            expect=Expectations(
                values={name: value for name, value in details.items() if "date" not in name}
                | sorted_as
                | ({} if details or sorter or tools else _written_about(overview)),
                calls=[ExpectedCall(tool=name) for name in runs],
                never_calls=[
                    node.tool
                    for node in tools
                    if node.tool
                    and node.only_if.keys() <= sorted_as.keys()
                    and node.tool not in runs
                ],
            ),
        )


def _written_about(overview: Overview) -> dict[str, str]:
    """Whatever is written from the sample message should name its sender."""
    return {name: SENDER.split()[0] for name in overview.nodes[0].outputs[:1]}


def _compares(node: Node) -> bool:
    """The sample amounts could not be on both sides of its figure."""
    return OTHERWISE in node.options and any(letter.isdigit() for letter in node.text)


def _runs(node: Node, values: dict[str, str]) -> bool:
    return node.only_if.items() <= values.items()


def _detail(name: str, overview: Overview) -> str:
    value = value_for(parameter(spoken(name)), overview)
    return "12 March" if value.startswith("{") else value
