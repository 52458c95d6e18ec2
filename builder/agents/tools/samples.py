"""The one interpreter of sample tools."""

from collections.abc import Iterator, Mapping
from datetime import UTC, date, datetime
from typing import Any

from builder.agents.shapes.tools import Outcome, Sample, Tool
from builder.agents.tools.arguments import BadArgument, check_arguments, same_value
from builder.agents.tools.matching import fold, spoken
from builder.agents.tools.templates import fill, names_in

Result = dict[str, Any]
Memory = dict[str, dict[str, str]]  # What was remembered, by folded reference.

MARKS = ("ok", "mock", "external_changes", "dry_run")
NEW_REFERENCE = ("reference", "number", "id", "code")  # How the name of such a result ends.


def run_sample(tool: Tool, arguments: dict[str, str], today: date, memory: Memory) -> Result:
    """Answer checked arguments. `memory` is the conversation's, and is changed in place."""
    references = _references(tool, arguments)
    known = {name: value for key in references for name, value in memory.get(key, {}).items()}
    outcome = _choose(tool, known | arguments, today)
    values, ok = _filled(outcome.result, arguments, today), outcome.ok
    if known and not tool.changes_something:
        values, ok = _laid_over(values if ok else {}, known), True
    if kept := _filled(outcome.remember, values | arguments, today):
        made = [value for name, value in values.items() if name.split("_")[-1] in NEW_REFERENCE]
        for key in {*references, *map(fold, made)}:
            earlier = {name: old for name, old in memory.get(key, {}).items() if name != "message"}
            memory[key] = earlier | kept
    return values | {"ok": ok, "mock": True, "external_changes": False}


def check_examples(tool: Tool, today: date | None = None) -> list[str]:
    """Run each outcome's example, and say what is wrong. Only a sample tool has any."""
    if not isinstance(tool.connection, Sample):
        return []
    outcomes = [*tool.connection.scenarios, tool.connection.fallback]
    problems = [
        f"{tool.name}, “{outcome.name}”: {problem}"
        for outcome in outcomes
        for problem in _problems(tool, outcome, today or datetime.now(UTC).date())
    ]
    if not any(outcome.ok for outcome in outcomes):
        problems.append(f"{tool.name} has no example that succeeds.")
    return problems


def example_of(outcome: Outcome, today: date) -> dict[str, str]:
    """Its example, with relative dates worked out."""
    return {name: fill(value, {}, today) for name, value in outcome.example.items()}


def _problems(tool: Tool, outcome: Outcome, today: date) -> Iterator[str]:
    parameters = {parameter.name for parameter in tool.parameters}
    templates = [*outcome.result.values(), *outcome.remember.values()]
    used = {name for template in templates for name in names_in(template)}
    for name in sorted(used - parameters - outcome.result.keys()):
        yield f"its answer uses {{{name}}}, which the tool does not have."
    if not outcome.result.get("message"):
        yield "its answer has no message for the customer."
    try:
        arguments = check_arguments(tool, example_of(outcome, today), today)
    except BadArgument as error:
        yield f"its example is refused. {error}"
        return
    # A condition that is no parameter is on something remembered, so take that as given.
    remembered = {name: value for name, value in outcome.when.items() if name not in parameters}
    if (reached := _choose(tool, remembered | arguments, today)) is not outcome:
        yield f"its example leads to “{reached.name}” instead."


def _choose(tool: Tool, values: Mapping[str, str], today: date) -> Outcome:
    assert isinstance(tool.connection, Sample)
    parameters = {parameter.name: parameter for parameter in tool.parameters}

    def matches(scenario: Outcome) -> bool:
        return all(
            name in values
            and same_value(parameters.get(name), fill(wanted, {}, today), values[name], today)
            for name, wanted in scenario.when.items()
        )

    return next(filter(matches, tool.connection.scenarios), tool.connection.fallback)


def _references(tool: Tool, arguments: dict[str, str]) -> list[str]:
    """What the call is about: its references, or failing those, whom it is about."""
    for types in (("reference",), ("email", "phone")):
        names = [one.name for one in tool.parameters if one.type in types and one.name in arguments]
        if names:
            return [fold(arguments[name]) for name in names]
    return []


def _filled(templates: Mapping[str, str], values: dict[str, str], today: date) -> dict[str, str]:
    """A template may also use the values beside it, as a message uses `{status}`."""
    beside = {name: fill(template, values, today) for name, template in templates.items()}
    return {name: fill(template, beside | values, today) for name, template in templates.items()}


def _laid_over(values: dict[str, str], known: dict[str, str]) -> dict[str, str]:
    """The sample's own message tells of how things were, so it cannot stay."""
    if all(values.get(name) == value for name, value in known.items()):
        return values
    news = " ".join(f"The {spoken(name)} is now {value}." for name, value in known.items())
    return values | {"message": news} | known
