"""What people saw at each step, and the components' tests. No turn or task calls these."""

from uuid import UUID

from django.db import transaction

from builder.agents.demos.access import access_demo, access_preview, previews_of, require_built
from builder.agents.demos.models import Demo, Observation
from builder.agents.runtime.models import LIVE, TestRun
from builder.agents.runtime.testing.runs import start_run
from studio.accounts.models import Member
from studio.errors import Conflict, Invalid, NotFound
from studio.text import clean_text, quoted

MAX_NOTE = 2_000


def observe(
    demo: Demo, *, step: str, works: bool, note: str, preview_id: UUID | None = None, actor: Member
) -> Observation:
    """It is tied to the revisions of that preview, or else of the actor's latest."""
    demo = access_demo(actor, demo.pk, edit=True)
    require_built(demo)
    note = clean_text(note, what="The note", limit=MAX_NOTE, required=False)
    steps = [each.key for each in demo.project.journey]
    if step not in steps:
        raise Invalid(f"The journey has no step {quoted(step)}. Its steps are: {', '.join(steps)}.")
    if preview_id:
        preview = access_preview(actor, demo, preview_id)
    elif played := [each for each in previews_of(actor, demo)[:2] if each.stage.lines[1:]]:
        preview = played[0]  # Opening the preview again begins one that shows nothing yet.
    else:
        raise Conflict("Play the preview first, then record what you saw.", code="not_previewed")
    return demo.observations.create(
        step=step, works=works, note=note, revisions=preview.revisions, author=actor.user
    )


@transaction.atomic
def run_tests(demo: Demo, *, key: str = "", actor: Member) -> list[TestRun]:
    """Those of one component, or of each that has tests and is not running them already."""
    demo = access_demo(actor, demo.pk, edit=True)
    require_built(demo)
    agents = demo.agents()
    if key and key not in agents:
        raise NotFound(f"This demo has no agent {quoted(key)}.")
    idle = [
        agent
        for _, agent in sorted(agents.items())
        if agent.tests.exists() and not agent.test_runs.filter(status__in=LIVE).exists()
    ]
    return [start_run(agent, actor=actor) for agent in ([agents[key]] if key else idle)]
