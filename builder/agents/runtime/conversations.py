"""Starting conversations and speaking in them.

An action without an `actor` takes a conversation that its caller has already fetched: with
`access_conversation`, or by whatever stands for a visitor who has no account.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet

from builder.agents.access import access_agent
from builder.agents.models import Agent, Draft, Version
from builder.agents.runtime import jobs, replying
from builder.agents.runtime.dialogue.respond import opening
from builder.agents.runtime.dialogue.state import TEST_SUBJECT, State
from builder.agents.runtime.models import Conversation, JobStatus, Line
from studio.accounts.models import Member, User
from studio.errors import Conflict, Forbidden, Invalid, NotFound
from studio.text import clean_text, quoted

MAX_MESSAGE = 2_000
MAX_SUMMARY = 5_000
MAX_LINES = 400
SPEAKERS = {"copilot": ("customer", "rep"), "translation": ("customer", "rep")}


def conversations_of(actor: Member, agent: Agent) -> QuerySet[Conversation]:
    """A try-out is its starter's alone. Customers' conversations are the organisation's."""
    visible = Q(user=actor.user_id) | Q(version__isnull=False)
    conversations = access_agent(actor, agent.pk).conversations.filter(visible)
    return conversations.select_related("agent", "draft", "version")


def access_conversation(actor: Member, agent: Agent, conversation_id: UUID) -> Conversation:
    conversation = conversations_of(actor, agent).filter(pk=conversation_id).first()
    if conversation is None:
        raise NotFound("There is no such conversation.")
    return conversation


def start_try_out(
    agent: Agent,
    *,
    actor: Member,
    verified: bool = False,
    live: bool = False,
    summary: str = "",
    verified_as: str = "",
) -> Conversation:
    draft = access_agent(actor, agent.pk, edit=True).draft
    subject = _pretended(verified_as) if verified or verified_as else ""
    return start(draft, user=actor.user, live=live, subject=subject, summary=summary)


@transaction.atomic
def start(
    source: Draft | Version,
    *,
    user: User | None = None,
    live: bool = False,
    subject: str = "",
    summary: str = "",
) -> Conversation:
    """With a `subject` it starts verified. `summary` is handed over by whoever came before."""
    if source.config.type == "background":
        raise Invalid("A background agent has no conversations. Run it on an input instead.")
    summary = clean_text(summary, what="The summary", limit=MAX_SUMMARY, required=False)
    conversation = Conversation.objects.create(
        agent=source.agent,
        draft=source if isinstance(source, Draft) else None,
        version=source if isinstance(source, Version) else None,
        user=user,
        live=live,
        stored_state=State(
            verified=bool(subject), subject=subject, handed_over=summary
        ).model_dump(),
    )
    if greeting := opening(source.config):
        conversation.lines.create(**greeting.model_dump())
    return conversation


def send(
    conversation: Conversation, text: str, *, speaker: str = "customer", wait: bool = False
) -> Line:
    """Save the message, and have it answered: by a worker, or with `wait` before returning."""
    text = clean_text(text, what="The message", limit=MAX_MESSAGE)
    _check_speaker(conversation, speaker)
    with _idle(conversation):
        if conversation.lines.count() >= MAX_LINES:
            raise Conflict(f"A conversation holds {MAX_LINES} lines at most. Start a new one.")
        line = conversation.lines.last() if conversation.error else None
        if not line or (line.speaker, line.text) != (speaker, text):  # Else it is a second try.
            line = conversation.lines.create(speaker=speaker, text=text)
        _queue(conversation, Conversation.Errand.REPLY, wait)
    _await(conversation, wait)
    return line


def retry(conversation: Conversation, *, wait: bool = False) -> None:
    with _idle(conversation):
        if conversation.status != JobStatus.FAILED:
            raise Conflict("Nothing has failed, so there is nothing to try again.")
        _queue(conversation, conversation.errand, wait)
    _await(conversation, wait)


def wrap_up(conversation: Conversation, *, wait: bool = False) -> None:
    copilot = conversation.config.capabilities.copilot
    if conversation.type != "copilot" or (copilot and not copilot.wrap_up):
        raise Invalid("Only a copilot with wrap-up switched on drafts one.")
    with _idle(conversation):
        _queue(conversation, Conversation.Errand.WRAP_UP, wait)
    _await(conversation, wait)


def mark_verified(conversation: Conversation, subject: str, *, wait: bool = False) -> None:
    """For code that has checked a proof of identity. A blocked request is taken up again."""
    with _idle(conversation):
        state = conversation.state
        if state.verified and state.subject != subject:
            raise Conflict("This conversation is someone else's. Start a new one.")
        _store(conversation, verified=True, subject=subject)
        if state.blocked:
            _queue(conversation, Conversation.Errand.RESUME, wait)
    _await(conversation, wait)


def act_as_verified(
    conversation: Conversation,
    on: bool,
    *,
    actor: Member,
    wait: bool = False,
    verified_as: str = "",
) -> None:
    actor.require_editor()
    if conversation.version_id or conversation.user_id != actor.user_id:
        raise Forbidden("Only your own try-out can act as verified.")
    if on:
        mark_verified(conversation, _pretended(verified_as), wait=wait)
        return
    with _idle(conversation):
        _store(conversation, verified=False, subject="", pending=None)


def _pretended(subject: str) -> str:
    """An editor can read every record anyway. Unless they name someone, it is nobody real."""
    subject = clean_text(subject, what="Who the customer is", limit=254, required=False)
    return subject or TEST_SUBJECT


def _check_speaker(conversation: Conversation, speaker: str) -> None:
    allowed = list(SPEAKERS.get(conversation.type, ("customer",)))
    if conversation.config.capabilities.consult and conversation.type != "translation":
        allowed.append("consultant")
    if speaker not in allowed:
        raise Invalid(f"The speaker must be {' or '.join(allowed)}, not {quoted(speaker)}.")


@contextmanager
def _idle(conversation: Conversation) -> Iterator[None]:
    """Lock it, and bring it up to date."""
    with transaction.atomic():
        try:
            conversation.refresh_from_db(from_queryset=Conversation.objects.select_for_update())
        except Conversation.DoesNotExist:
            raise NotFound("There is no such conversation.") from None
        if conversation.working:
            raise Conflict("The agent is still answering. Wait for its reply.", code="busy")
        if conversation.ended:
            raise Conflict("This conversation has ended. Start a new one.", code="ended")
        yield


def _store(conversation: Conversation, **changes: object) -> None:
    conversation.stored_state = conversation.stored_state | changes
    conversation.save(update_fields=["stored_state"])


def _queue(conversation: Conversation, errand: str, wait: bool) -> None:
    changes = jobs.queued() | {"errand": errand, "attempts": 0}
    Conversation.objects.filter(pk=conversation.pk).update(**changes)
    if not wait:
        replying.dispatch(conversation)


def _await(conversation: Conversation, wait: bool) -> None:
    if wait:
        replying.wait_for_reply(conversation)
    conversation.refresh_from_db()
