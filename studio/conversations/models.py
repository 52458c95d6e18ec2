from __future__ import annotations

import uuid
from datetime import timedelta
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.text import Truncator

from studio.accounts.models import Owned, User
from studio.conversations.kinds import kind_of
from studio.references.models import Upload

MAX_TITLE_LENGTH = 120
IDLE_DAYS = 7


class Design(Owned):
    """One conversation, and the thing that it is making."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    creator = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    type = models.CharField(max_length=30)
    type_was_chosen = models.BooleanField(default=False, help_text="By Sayso, from the brief.")
    title = models.CharField(max_length=MAX_TITLE_LENGTH)
    renamed = models.BooleanField(default=False, help_text="The author chose the title.")
    part_of = models.ForeignKey(
        "self", null=True, blank=True, on_delete=models.SET_NULL, related_name="parts"
    )
    creation_key = models.CharField(max_length=200)
    creation_digest = models.CharField(max_length=64)
    engine = models.JSONField()
    memory = models.JSONField(default=dict, help_text="Whatever its kind keeps between turns.")
    revision = models.PositiveIntegerField(default=0)
    last_event = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["organisation", "creator", "creation_key"], name="one_design_per_key"
            )
        ]

    def __str__(self) -> str:
        return self.title

    def suggest_title(self, title: str) -> None:
        """Follow the name of the thing being made, unless the author has named the design."""
        if title and not self.renamed:
            # Truncator does not count combining marks, and the database does.
            self.title = Truncator(title).chars(MAX_TITLE_LENGTH)[:MAX_TITLE_LENGTH]

    @property
    def has_ended(self) -> bool:
        idle = timezone.now() - self.updated_at
        return kind_of(self.type).ends_when_idle and idle >= timedelta(days=IDLE_DAYS)

    @property
    def open_gate(self) -> Gate | None:
        return self.gates.filter(is_open=True).first()

    @property
    def latest_turn(self) -> Turn | None:
        return self.turns.last()

    @property
    def current_turn(self) -> Turn | None:
        """The turn whose go it is: later ones may be queued behind it."""
        return self.turns.filter(status__in=LIVE).first()


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"
    INTERRUPTED = "interrupted"


LIVE = (Status.QUEUED, Status.RUNNING)
UNFINISHED = (Status.FAILED, Status.CANCELLED, Status.INTERRUPTED)


class Turn(Owned):
    """One move by the author, and the work that answers it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    design = models.ForeignKey(Design, on_delete=models.CASCADE, related_name="turns")
    number = models.PositiveIntegerField()
    request_id = models.CharField(max_length=200)
    move = models.JSONField()
    gate = models.ForeignKey("Gate", null=True, on_delete=models.SET_NULL, related_name="+")
    status = models.CharField(max_length=12, choices=Status, default=Status.QUEUED)
    error = models.TextField(blank=True)
    activities = models.JSONField(default=list)
    checklist = models.JSONField(default=list)

    queue = models.CharField(max_length=10)
    attempts = models.PositiveSmallIntegerField(default=0)
    lease = models.UUIDField(null=True, help_text="Held by the one worker that may write.")
    check_at = models.DateTimeField(help_text="If nothing is heard by then, it needs rescuing.")

    engine = models.CharField(max_length=30)
    model_calls = models.PositiveIntegerField(default=0)
    input_tokens = models.PositiveIntegerField(default=0)
    output_tokens = models.PositiveIntegerField(default=0)
    model_seconds = models.FloatField(default=0)

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["design", "number"], name="turns_are_in_order"),
            models.UniqueConstraint(fields=["design", "request_id"], name="one_turn_per_request"),
            models.UniqueConstraint(
                fields=["design"], condition=Q(status=Status.RUNNING), name="one_running_turn"
            ),
        ]
        indexes = [models.Index(fields=["status", "check_at"])]

    def __str__(self) -> str:
        return f"Turn {self.number} ({self.status})"

    @property
    def is_live(self) -> bool:
        return self.status in LIVE

    @property
    def can_retry(self) -> bool:
        return self.status in UNFINISHED

    @property
    def seconds(self) -> float | None:
        if self.started_at is None or self.ended_at is None:
            return None
        return (self.ended_at - self.started_at).total_seconds()


class Gate(Owned):
    """Something put before the author: questions, a plan, an offer."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    design = models.ForeignKey(Design, on_delete=models.CASCADE, related_name="gates")
    type = models.CharField(max_length=20)
    payload = models.JSONField()
    memo = models.JSONField(default=dict, help_text="For the design's kind; never shown.")
    version = models.PositiveIntegerField(default=1)
    is_open = models.BooleanField(default=True)
    created_at = models.DateTimeField(auto_now_add=True)

    QUESTIONS = "questions"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["design"], condition=Q(is_open=True), name="one_open_gate"
            )
        ]

    def __str__(self) -> str:
        return self.type

    def as_block(self) -> dict[str, Any]:
        return {"id": str(self.pk), "type": self.type, "version": self.version, **self.payload}


class Message(Owned):
    class Role(models.TextChoices):
        USER = "user"
        ASSISTANT = "assistant"

    design = models.ForeignKey(Design, on_delete=models.CASCADE, related_name="messages")
    turn = models.ForeignKey(Turn, on_delete=models.CASCADE, related_name="messages")
    role = models.CharField(max_length=10, choices=Role)
    text = models.TextField()
    gate = models.OneToOneField(Gate, null=True, on_delete=models.SET_NULL, related_name="+")
    answers = models.JSONField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["turn__number", "pk"]

    def __str__(self) -> str:
        return self.text[:60]


class Event(Owned):
    """What listeners are told, numbered so that one who missed some can catch up."""

    design = models.ForeignKey(Design, on_delete=models.CASCADE, related_name="events")
    turn = models.ForeignKey(Turn, on_delete=models.CASCADE, related_name="events")
    number = models.PositiveIntegerField()
    type = models.CharField(max_length=40)
    data = models.JSONField()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["design", "number"], name="events_are_in_order")
        ]

    def __str__(self) -> str:
        return self.type

    def as_json(self) -> dict[str, Any]:
        return {"type": self.type, "number": self.number, "turn_id": str(self.turn_id), **self.data}


class Source(Owned):
    """A file that the author attached for reference."""

    class State(models.TextChoices):
        READY = "ready", "Ready to share"
        SENT = "sent", "Sent to designer"
        UNSEEN = "unseen", "This model cannot see pictures"

    design = models.ForeignKey(Design, on_delete=models.CASCADE, related_name="sources")
    source_id = models.UUIDField()
    upload = models.OneToOneField(Upload, on_delete=models.CASCADE, related_name="+")
    media_type = models.CharField(max_length=20)
    text = models.TextField(blank=True, help_text="For a picture, what a model read in it.")
    state = models.CharField(max_length=10, choices=State, default=State.READY)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["design", "source_id"], name="one_source_per_id")
        ]

    def __str__(self) -> str:
        return self.upload.name

    @property
    def is_picture(self) -> bool:
        return self.media_type.startswith("image/")
