"""Making the receipt. It runs the sample tools, so call it with no lock held."""

from collections.abc import Iterator

from django.utils import timezone

from builder.agents.building.coverage import CHECKS, Evidence
from builder.agents.building.receipts import Mark, Receipt, Seal
from builder.agents.design.state import State
from builder.agents.models import Agent, SavedTool
from builder.agents.shapes.config import Config
from builder.agents.shapes.tools import Sample, Saved
from builder.agents.tools.samples import example_of
from builder.agents.wording import spoken
from studio.text import listed


def inspect(agent: Agent, state: State) -> Receipt:
    """Its seal names what was read. Check that under the lock before relying on it."""
    assert state.build and state.overview
    config, proposed = agent.draft.config, {case.key for case in state.overview.tests}
    tests = list(agent.tests.filter(key__in=proposed))
    library = list(SavedTool.objects.all())
    found = Evidence(
        overview=state.build.amended or state.overview,
        config=config,
        is_newer=agent.revision > state.build.start_revision,
        tests={test.key: test.case for test in tests},
        library={saved.pk: saved.tool for saved in library},
        by_hand={test.key for test in tests if test.by_hand},
    )
    problems = {label: list(check(found)) for label, check in CHECKS.items()}
    used = {t.connection.tool_id for t in config.tools if isinstance(t.connection, Saved)}
    return Receipt(
        checks=[(label, not missing) for label, missing in problems.items()],
        missing=[each for missing in problems.values() for each in missing],
        conflicts=state.build.receipt.conflicts,
        to_try=list(inputs_to_try(config)),
        seal=Seal(
            overview_revision=state.build.overview_revision,
            draft_revision=agent.revision,
            tests={t.key: Mark(id=t.pk, revision=t.revision, name=str(t)) for t in tests},
            tools=[
                Mark(id=s.pk, revision=s.revision, name=s.name) for s in library if s.pk in used
            ],
        ),
    )


def inputs_to_try(config: Config) -> Iterator[tuple[str, str, str]]:
    for tool in config.tools:
        if isinstance(tool.connection, Sample):
            for outcome in [*tool.connection.scenarios, tool.connection.fallback]:
                example = example_of(outcome, timezone.localdate())
                inputs = ", ".join(f"{spoken(name)} {value}" for name, value in example.items())
                # Such a scenario is reached only after something else in the conversation.
                once = [f"{spoken(n)} is {v}" for n, v in outcome.when.items() if n not in example]
                result = outcome.name + (f" (once the {listed(once)})" if once else "")
                yield spoken(tool.name).capitalize(), inputs or "no inputs", result
