"""Giving each procedure a specialist. One that has a specialist keeps it, so keys stay stable."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, Literal, cast

from pydantic import BaseModel, StringConstraints, create_model

from builder.agents.demos.shapes import RESERVED_KEYS
from builder.agents.planning.language.meaning import key_for, likeness, share_in, stems
from builder.agents.planning.reading.jobs import record_of
from builder.agents.shapes.overview import Overview
from builder.agents.shapes.procedures import Procedure, Specialist, Step
from builder.workspaces.planning.language.names import tidy
from studio.engines.errors import BadReply
from studio.engines.session import ModelSession

MAX_SPECIALISTS = 6
MAX_PROCEDURES = 30
RELATED = 0.15
SUFFIX = " specialist"
Name = Annotated[str, StringConstraints(max_length=24)]
EXAMPLES = (
    {
        "Pay a fine": "Billing",
        "Renew a loan": "Loans",
        "Reserve a book": "Loans",
        "Check fees": "Billing",
    },
    {"Change a flight": "Bookings", "Report a lost bag": "Baggage", "Cancel a flight": "Bookings"},
)


def area_of(specialist: Specialist) -> str:
    return specialist.name.removesuffix(SUFFIX)


def find_specialist(overview: Overview, area: str) -> Specialist | None:
    def words(name: str) -> object:
        return stems(name) or name.casefold()

    return next((one for one in overview.specialists if words(area_of(one)) == words(area)), None)


def specialist_for(overview: Overview, area: str) -> Specialist:
    """The one of that name, a new one, or the nearest if there is no room for another."""
    if found := find_specialist(overview, area):
        return found
    if len(overview.specialists) >= MAX_SPECIALISTS:
        scores = likeness(area, [area_of(one) for one in overview.specialists])
        return overview.specialists[scores.index(max(scores))]
    taken = [*RESERVED_KEYS, *(one.key for one in overview.specialists)]
    added = Specialist(key=key_for(area, taken, "specialist"), name=f"{area[:80]}{SUFFIX}")
    overview.specialists = [*overview.specialists, added]
    return added


def share_out(model: ModelSession, overview: Overview, named: Mapping[str, str]) -> None:
    """`named` holds the specialists that the author has just asked for, with their duties."""
    duties = {specialist_for(overview, area).key: f"{area} {duty}" for area, duty in named.items()}
    known = {one.key for one in overview.specialists}
    for procedure in overview.procedures:
        if procedure.specialist not in known:
            procedure.specialist = _by_duty(procedure, duties)
    # The supervisor keeps what is only a matter of answering.
    left = [one for one in overview.procedures if not one.specialist and _uses_tools(one)]
    for procedure, area in zip(left, _areas(model, left, overview), strict=True):
        procedure.specialist = specialist_for(overview, area).key
    busy = {procedure.specialist for procedure in overview.procedures}
    for specialist in overview.specialists:
        if specialist.key in duties.keys() - busy and len(overview.procedures) < MAX_PROCEDURES:
            overview.procedures.append(_questions_for(specialist, overview))
            busy.add(specialist.key)
    overview.specialists = [one for one in overview.specialists if one.key in busy]


def _uses_tools(procedure: Procedure) -> bool:
    return any(step.tool for step in procedure.steps)


def _by_duty(procedure: Procedure, duties: Mapping[str, str]) -> str | None:
    shares = {key: share_in(procedure.name, duty) for key, duty in duties.items()}
    best = [key for key, share in shares.items() if share == max(shares.values()) and share >= 0.5]
    return best[0] if len(best) == 1 else None


def _areas(model: ModelSession, procedures: Sequence[Procedure], overview: Overview) -> list[str]:
    """The model chooses among the specialists that there are, or names some if there are few."""
    offered = [area_of(one) for one in overview.specialists] if overview.specialists[1:] else []
    jobs = [procedure.name for procedure in procedures]
    answers = [""] * len(jobs)
    if jobs:
        with suppress(BadReply):
            answers = _ask(model, jobs, offered)
    usable = all(stems(one) and len(one.split()) <= 3 for one in answers)
    if offered and all(answers):
        return answers
    if usable and (overview.specialists or len({stems(one) for one in answers}) > 1):
        given = dict(zip(jobs, map(tidy, answers), strict=True))
        return [_subject(job) if _is_copied(given[job], given) else given[job] for job in jobs]
    return [tidy(record_of(job)) for job in jobs]


def _is_copied(area: str, given: Mapping[str, str]) -> bool:
    """A small model may take a name from the examples, whatever the work is."""
    jobs = [job for job in given if given[job] == area]
    return any(area in each.values() for each in EXAMPLES) and max(likeness(area, jobs)) < RELATED


def _subject(job: str) -> str:
    return tidy(" ".join([word for word in job.split()[1:] if stems(word)][-2:]) or job)


def _ask(model: ModelSession, jobs: Sequence[str], offered: Sequence[str]) -> list[str]:
    answer = model.ask(
        _teams(jobs, cast(Any, Literal)[tuple(offered)] if offered else Name),
        instruction="Say which team does each job, in one or two words. Like jobs share a team.",
        examples=[
            (_asked(list(each), sorted({*each.values()}) if offered else []), _example(each))
            for each in EXAMPLES
        ],
        text=_asked(jobs, offered),
        max_tokens=60 + 40 * len(jobs),
    )
    given = answer.model_dump()
    return [given[_field(job)].strip() for job in jobs]


def _teams(jobs: Sequence[str], answer: Any) -> type[BaseModel]:
    fields: dict[str, Any] = {_field(job): (answer, ...) for job in jobs}
    return create_model("Teams", **fields)


def _field(job: str) -> str:
    return f"{key_for(job, otherwise='job')}_team"


def _example(teams: Mapping[str, str]) -> BaseModel:
    return _teams(list(teams), str)(**{_field(job): team for job, team in teams.items()})


def _asked(jobs: Sequence[str], offered: Sequence[str]) -> str:
    return (f"Teams: {'; '.join(offered)}\n" if offered else "") + f"Jobs: {'; '.join(jobs)}"


def _questions_for(specialist: Specialist, overview: Overview) -> Procedure:
    """A specialist that was named, and given no job, may answer and nothing more."""
    area = area_of(specialist).lower()
    return Procedure(
        key=key_for(f"{area} questions", [one.key for one in overview.procedures]),
        name=f"{area_of(specialist)} questions",
        when=f"The customer has a question about {area}.",
        phrases=[f"I need help with {area}.", f"I have a question about {area}."],
        steps=[Step(text="Answer from the facts and references. If they do not say, say so.")],
        specialist=specialist.key,
    )
