"""Starting previews and speaking in them. Pass a preview that `access_preview` has fetched."""

from collections.abc import Iterator
from contextlib import contextmanager

from celery import shared_task
from django.db import transaction

from builder.agents.demos.access import access_demo, require_built
from builder.agents.demos.models import Demo, Preview
from builder.agents.demos.preview.playing import Player
from builder.agents.demos.preview.stage import Line, Stage
from builder.agents.demos.shapes import COPILOT, SUPERVISOR, WRAP_UP
from builder.agents.models import Draft
from builder.agents.runtime import jobs
from builder.agents.runtime.conversations import MAX_LINES, MAX_MESSAGE
from builder.agents.runtime.dialogue.respond import opening
from builder.agents.runtime.dialogue.state import TEST_SUBJECT, Speaker
from builder.agents.runtime.surroundings import setting_for
from builder.agents.shapes.config import Config
from studio import work
from studio.accounts.models import Member
from studio.errors import Conflict, Invalid, NotFound
from studio.text import clean_text, quoted

ERRANDS = {"reply": Player.reply, "resume": Player.resume, "wrap_up": Player.wrap_up}
SPEAKERS: dict[str, Speaker] = {"customer": "customer", "rep": "rep"}


def start_preview(demo: Demo, *, actor: Member, verified: bool = False) -> Preview:
    demo = access_demo(actor, demo.pk, edit=True)
    require_built(demo)
    preview = Preview(demo=demo, user=actor.user, content=demo.content, revisions=demo.revisions())
    stage = Stage()
    _set_verified(stage, verified)
    if greeting := opening(configs_of(preview)[SUPERVISOR]):
        stage.lines.append(Line(**dict(greeting), component=SUPERVISOR))
    preview.stored_stage = stage.model_dump(mode="json")
    preview.save()
    return preview


def configs_of(preview: Preview) -> dict[str, Config]:
    configs = {}
    for component in preview.project.components:
        seen = preview.revisions.get(component.key)
        draft = seen and Draft.objects.filter(**seen).first()
        if not draft:
            raise Conflict(
                f"The {component.name} has been deleted. Build the demo again, and start again.",
                code="component_deleted",
            )
        configs[component.key] = draft.config
    return configs


def send(preview: Preview, text: str, *, speaker: str = "customer", wait: bool = False) -> None:
    """Save the message, and have it answered: by a worker, or with `wait` before returning."""
    text = clean_text(text, what="The message", limit=MAX_MESSAGE)
    if speaker not in SPEAKERS:
        raise Invalid(f"The speaker must be customer or rep, not {quoted(speaker)}.")
    with _changing(preview, wait) as stage:
        if speaker == "rep" and not stage.with_person:
            raise Conflict("The rep can speak once a person has taken over.", code="no_person")
        if len(stage.lines) >= MAX_LINES:
            raise Conflict(f"A preview holds {MAX_LINES} lines at most. Start again.")
        line = Line(speaker=SPEAKERS[speaker], text=text, component=stage.active)
        if not (preview.error and stage.lines[-1:] == [line]):  # Else it is a second try.
            stage.lines.append(line)
            steps = stage.open_steps(preview.project) if speaker == "customer" else []
            stage.taken += [step.key for step in steps if step.line == text][:1]
        _queue(preview, "reply")


def retry(preview: Preview) -> None:
    with _changing(preview, wait=False):
        if not preview.error:
            raise Conflict("Nothing has failed, so there is nothing to try again.")
        _queue(preview, preview.errand)


def act_as_verified(preview: Preview, on: bool, *, wait: bool = False) -> None:
    """A request that was waiting for it is taken up again."""
    with _changing(preview, wait) as stage:
        _set_verified(stage, on)
        if on and stage.state.blocked:
            _queue(preview, "resume")


def wrap_up(preview: Preview, *, wait: bool = False) -> None:
    with _changing(preview, wait) as stage:
        if not stage.with_person:
            raise Conflict("There is a wrap-up once a person has taken over.", code="no_person")
        copilot = configs_of(preview)[COPILOT].capabilities.copilot
        if copilot and not copilot.wrap_up:
            raise Conflict("The Copilot's wrap-up is switched off in the editor.")
        stage.taken += [] if WRAP_UP in stage.taken else [WRAP_UP]
        _queue(preview, "wrap_up")


def dispatch(preview: Preview) -> None:
    work.enqueue(play_preview, str(preview.pk), on="turns")


@shared_task
def play_preview(preview_id: str) -> None:
    jobs.perform(Preview, preview_id, _play)


def _play(preview: Preview, lease: jobs.Lease) -> None:
    try:
        configs = configs_of(preview)
    except Conflict as deleted:
        lease.end(deleted.message)
        return
    player = Player(setting_for(configs[SUPERVISOR], lease.checkpoint), configs, preview.stage)
    ERRANDS[preview.errand](player)
    with lease.writing(stored_stage=player.stage.model_dump(mode="json")):
        lease.end()


def _set_verified(stage: Stage, on: bool) -> None:
    stage.state.verified, stage.state.subject = on, TEST_SUBJECT if on else ""
    if not on:
        stage.state.pending = None


def _queue(preview: Preview, errand: str) -> None:
    for name, value in (jobs.queued() | {"errand": errand, "attempts": 0}).items():
        setattr(preview, name, value)


@contextmanager
def _changing(preview: Preview, wait: bool) -> Iterator[Stage]:
    """Lock it, save the stage afterwards, and see to the work if any was queued."""
    with transaction.atomic():
        try:
            preview.refresh_from_db(from_queryset=Preview.objects.select_for_update())
        except Preview.DoesNotExist:
            raise NotFound("There is no such preview.") from None
        stage = preview.stage
        if preview.is_live:
            raise Conflict("An agent is still answering. Wait for its reply.", code="busy")
        if stage.state.ended:
            raise Conflict("This preview has ended. Start again.", code="ended")
        yield stage
        preview.stored_stage = stage.model_dump(mode="json")
        preview.save()
        if preview.is_live and not wait:
            dispatch(preview)
    if preview.is_live and wait:
        play_preview(str(preview.pk))
    preview.refresh_from_db()
