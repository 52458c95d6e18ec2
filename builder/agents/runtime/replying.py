"""Making a conversation's next reply, in a worker or in the request that waits for it."""

import threading
import time

from celery import shared_task
from django.conf import settings

from builder.agents.runtime import jobs, signals
from builder.agents.runtime.dialogue.respond import respond, resume
from builder.agents.runtime.dialogue.state import Said, State
from builder.agents.runtime.dialogue.wrap_up import draft_wrap_up
from builder.agents.runtime.models import LIVE, Conversation
from builder.agents.runtime.surroundings import setting_for
from studio import work

ERRANDS = {"reply": respond, "resume": resume, "wrap_up": draft_wrap_up}
POLL_SECONDS = 0.25

# Without a bound, a crowd of waiting requests would all stand ahead of authors at the model.
_places = threading.Semaphore(settings.WORK_THREADS["visitors"])


def dispatch(conversation: Conversation) -> None:
    """Customers and authors have a queue each, so that neither waits behind the other."""
    queue: work.Queue = "visitors" if conversation.version_id else "turns"
    work.enqueue(make_reply, str(conversation.pk), on=queue)


def wait_for_reply(conversation: Conversation) -> None:
    """Make it here. When too many customers' are being made that way, it takes its turn."""
    if conversation.version_id is None:
        make_reply(str(conversation.pk))
    elif _places.acquire(blocking=False):
        try:
            make_reply(str(conversation.pk))
        finally:
            _places.release()
    else:
        dispatch(conversation)
        unanswered = Conversation.objects.filter(pk=conversation.pk, status__in=LIVE)
        until = time.monotonic() + settings.MODEL_SECONDS
        while unanswered.exists() and time.monotonic() < until and not work.stopping.is_set():
            time.sleep(POLL_SECONDS)


@shared_task
def make_reply(conversation_id: str) -> None:
    jobs.perform(Conversation, conversation_id, _reply)


def _reply(conversation: Conversation, lease: jobs.Lease) -> None:
    before = conversation.state
    setting = setting_for(
        conversation.config, lease.checkpoint, live=conversation.live, conversation=conversation.pk
    )
    if before.pending and conversation.live:
        # Should this worker die after a real change, the same yes must not make it again.
        lease.save(stored_state=before.model_dump() | {"pending": None})
    said, state = ERRANDS[conversation.errand](setting, before, conversation.history())
    conversation.stored_state = state.model_dump()
    with lease.writing(stored_state=conversation.stored_state):
        if said:
            conversation.lines.create(**said.model_dump(mode="json"))
            _announce(conversation, said, before)
        lease.end()


def _announce(conversation: Conversation, said: Said, before: State) -> None:
    for call in said.tool_calls:
        if call.name == "consult" and call.status == "ok":
            signals.consulted.send(Conversation, conversation=conversation, **call.arguments)
    if conversation.escalated and not before.escalated:
        summary = conversation.summary
        signals.escalated.send(Conversation, conversation=conversation, summary=summary)
