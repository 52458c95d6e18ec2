"""Making a conversation's next reply, in a worker or in the request that waits for it."""

from celery import shared_task
from django.db import transaction

from builder.agents.runtime import jobs, signals
from builder.agents.runtime.dialogue.respond import respond, resume
from builder.agents.runtime.dialogue.state import Said
from builder.agents.runtime.dialogue.wrap_up import draft_wrap_up
from builder.agents.runtime.models import Conversation
from builder.agents.runtime.surroundings import setting_for
from studio import work

ERRANDS = {"reply": respond, "resume": resume, "wrap_up": draft_wrap_up}


def dispatch(conversation: Conversation) -> None:
    work.enqueue(make_reply, str(conversation.pk), on="turns")


@shared_task
def make_reply(conversation_id: str) -> None:
    jobs.perform(Conversation, conversation_id, _reply)


def _reply(conversation: Conversation, lease: jobs.Lease) -> None:
    before = conversation.state
    setting = setting_for(conversation.config, lease.checkpoint, live=conversation.live)
    if before.pending and conversation.live:
        # Should this worker die after a real change, the same yes must not make it again.
        lease.save(stored_state=before.model_dump() | {"pending": None})
    said, state = ERRANDS[conversation.errand](setting, before, conversation.history())
    conversation.stored_state = state.model_dump()
    with lease.writing(stored_state=conversation.stored_state):
        if said:
            conversation.lines.create(**said.model_dump(mode="json"))
            transaction.on_commit(lambda: _announce(conversation, said), robust=True)
        lease.end()


def _announce(conversation: Conversation, said: Said) -> None:
    for call in said.tool_calls:
        if call.name == "consult" and call.status == "ok":
            signals.consulted.send_robust(Conversation, conversation=conversation, **call.arguments)
    if conversation.escalated:
        summary = conversation.summary
        signals.escalated.send_robust(Conversation, conversation=conversation, summary=summary)
