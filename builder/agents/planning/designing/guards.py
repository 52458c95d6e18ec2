"""What the runtime enforces: who must be verified, and how large a number may be."""

import re
from collections.abc import Sequence

from builder.agents.planning.designing.parameters import parameter
from builder.agents.planning.designing.procedures import bears_on
from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import share_in, spoken, stems
from builder.agents.planning.language.sentences import clauses_of
from builder.agents.planning.reading.jobs import meant_kind
from builder.agents.planning.reading.limits import Limit, limits_in
from builder.agents.shapes.capabilities import Identity
from builder.agents.shapes.overview import Overview, PlannedTool

WHOLLY = stems("needed required necessary anything anyone check checks step now demo users")


def demands_verification(text: str) -> bool:
    return any(cues.has(one, "verify") and not waives_verification(one) for one in clauses_of(text))


def waives_verification(text: str) -> bool:
    """“Never share a balance without verifying” is a demand."""
    found = cues.find(text, "no_verify")
    return found is not None and not cues.has(text[: found.start()], "forbids")


def demand_verification(overview: Overview, text: str) -> None:
    """For the tools that the sentence names, or else for all that are not public."""
    tools = _named(overview, text)
    if not tools and not any(tool.requires_verification for tool in overview.tools):
        tools = [tool for tool in overview.tools if _reaches_records(tool)] or overview.tools
    elif not tools or cues.has(text, "at_start"):
        tools = [tool for tool in overview.tools if _reaches_records(tool)]
    for tool in tools:
        tool.requires_verification = True
    identity = overview.capabilities.identity or Identity()
    overview.capabilities.identity = Identity(
        method="signed_token" if cues.has(text, "signed_in") else identity.method,
        when="at_start" if cues.has(text, "at_start") else identity.when,
        enrolment=identity.enrolment,
    )


def waive_verification(overview: Overview, text: str) -> None:
    """“Opening hours need no verification” says nothing of the other tools."""
    clause = next((one for one in re.split(r"[,;]| so ", text) if cues.has(one, "no_verify")), text)
    about = stems(re.sub(cues.expression("no_verify"), "", clause, flags=re.IGNORECASE)) - WHOLLY
    for tool in _named(overview, text) if about else overview.tools:
        tool.requires_verification = False
    if not any(tool.requires_verification for tool in overview.tools):
        overview.capabilities.identity = None


def settle_identity(overview: Overview, organisations: Identity | None) -> None:
    settings = overview.capabilities
    if settings.identity or any(tool.requires_verification for tool in overview.tools):
        settings.identity = organisations or settings.identity or Identity()


def apply_limits(overview: Overview, text: str, tools: Sequence[PlannedTool] = ()) -> bool:
    """`tools` are those that the text is known to be about. Says whether any limit took hold."""
    applied = False
    for limit in limits_in(text):
        for tool in _limited(tools or overview.tools, limit, text, known=bool(tools)):
            bound = next((one for one in tool.parameters if _measures(one.name, limit)), None)
            if bound is None:
                bound = parameter(spoken(limit.of))
                tool.parameters = [*tool.parameters[:11], bound]
            bound.type, bound.maximum, applied = "number", limit.most, True
    return applied


def _limited(
    tools: Sequence[PlannedTool], limit: Limit, text: str, *, known: bool
) -> list[PlannedTool]:
    changing = [tool for tool in tools if tool.changes_something and tool.source != "saved"]
    if limit.is_length:
        *_, phrase = re.split(r"[,;]| and | or ", limit.before)
        return [tool for tool in changing if share_in(spoken(tool.name).split()[0], phrase) == 1]
    if limit.of not in ("amount", "percent"):
        making = [tool for tool in changing if meant_kind(spoken(tool.name)) == "create"]
        named = [tool for tool in making if bears_on(text, spoken(tool.name))]
        return named or (making[:1] if limit.of == "party_size" else [])
    paying = [tool for tool in changing if meant_kind(spoken(tool.name)) in ("refund", "pay")]
    for words in (limit.before, limit.after):
        scores = [share_in(spoken(tool.name), words) for tool in paying]
        if max(scores, default=0) > 0:
            return [paying[scores.index(max(scores))]]
        if named := [tool for tool in paying if bears_on(words, spoken(tool.name))]:
            return named
    # Such as "Anything over $75 needs a manager", or the refund that comes with a return.
    if known or "anything" in limit.before.lower() or "limit" in limit.before.lower():
        return paying or (changing if known and cues.has(text, "refund") else [])
    return [tool for tool in changing if share_in(spoken(tool.name), limit.before) == 1]


def _measures(name: str, limit: Limit) -> bool:
    return (
        name == limit.of or share_in(spoken(limit.of).removeprefix("number of "), spoken(name)) == 1
    )


def _named(overview: Overview, text: str) -> list[PlannedTool]:
    return [tool for tool in overview.tools if bears_on(text, spoken(tool.name))]


def _reaches_records(tool: PlannedTool) -> bool:
    return any(one.type == "reference" for one in tool.parameters)
