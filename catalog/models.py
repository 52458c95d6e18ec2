import json
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from studio.accounts.models import Organisation, Owned, User

MAX_NAME = 100
MAX_CATEGORY = 100
MAX_CREATION_KEY = 200
MAX_DESCRIPTION = 2_000
MAX_REASON = 1_000


class Status(models.TextChoices):
    PENDING = "pending", "Waiting for review"
    PUBLISHED = "published"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"
    UNPUBLISHED = "unpublished"
    REPLACED = "replaced", "Replaced by a newer version"


class Source(models.TextChoices):
    STARTER = "starter", "Comes with Sayso"
    OFFER = "offer", "Offer after a build"
    BUTTON = "button", "Share button"
    API = "api", "API"
    IMPORT = "import", "Imported file"


class TemplateQuerySet(models.QuerySet["Template"]):
    def published(self) -> "TemplateQuerySet":
        return self.filter(status=Status.PUBLISHED)


class Template(models.Model):
    """One version of a template. What it holds is fixed once it is saved.

    The catalog is common to all organisations, so `access` decides who sees a version.
    """

    CHANGEABLE = frozenset({"slug", "status", "reason", "published_at", "install_count"})

    slug = models.SlugField("address", max_length=100, unique=True)
    series = models.SlugField(max_length=80, help_text="Common to all versions.")
    version = models.PositiveIntegerField(default=1)

    kind = models.CharField(max_length=40)
    name = models.CharField(max_length=MAX_NAME)
    category = models.CharField(max_length=MAX_CATEGORY)
    description = models.TextField(blank=True)
    # Text, because PostgreSQL reorders the keys of a JSON column and rewrites its numbers.
    body = models.TextField(help_text="The plan and the guide, as JSON.")
    digest = models.CharField(max_length=64)

    source = models.CharField(max_length=10, choices=Source)
    organisation = models.ForeignKey(
        Organisation, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    sharer = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    origin_key = models.CharField(max_length=100, help_text="Identifies what it was made from.")
    origin_name = models.CharField("made from", max_length=200)
    created_at = models.DateTimeField("shared", auto_now_add=True)

    status = models.CharField(max_length=12, choices=Status, default=Status.PENDING, db_index=True)
    reason = models.TextField(blank=True, help_text="Why it was rejected or unpublished.")
    published_at = models.DateTimeField("published", null=True)
    install_count = models.PositiveIntegerField("installs", default=0)

    objects = TemplateQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["series", "version"], name="one_template_per_version"),
            models.UniqueConstraint(
                fields=["series", "status"],
                condition=Q(status__in=["pending", "published"]),
                name="one_pending_and_one_published_version",
            ),
        ]

    def __str__(self) -> str:
        return self.name if self.version == 1 else f"{self.name}, version {self.version}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        changing = kwargs.get("update_fields")
        if not self._state.adding and not (changing and self.CHANGEABLE.issuperset(changing)):
            raise ValueError("A saved version never changes. Make a new one.")
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("template-detail", args=[self.slug])

    @cached_property
    def plan(self) -> dict[str, Any]:
        return json.loads(self.body)["plan"]

    @cached_property
    def guide(self) -> dict[str, Any]:
        return json.loads(self.body)["guide"]

    @property
    def is_published(self) -> bool:
        return self.status == Status.PUBLISHED

    @property
    def is_starter(self) -> bool:
        return self.source == Source.STARTER

    @property
    def can_be_withdrawn(self) -> bool:
        return self.status in (Status.PENDING, Status.PUBLISHED, Status.UNPUBLISHED)

    @property
    def can_be_published(self) -> bool:
        return self.status in (Status.PENDING, Status.UNPUBLISHED)

    def locked(self) -> "Template":
        """This version as it is now, with its whole series locked until the transaction ends."""
        series = self.versions().reverse().select_for_update(no_key=True)
        return next(version for version in series if version.pk == self.pk)

    def versions(self) -> TemplateQuerySet:
        return Template.objects.filter(series=self.series).order_by("-version")

    def previous(self) -> "Template | None":
        """What to compare this version with: the last that was published, or else the last."""
        earlier = self.versions().filter(version__lt=self.version)
        return earlier.exclude(published_at=None).first() or earlier.first()

    def move_to(self, status: Status, *, by: User | None = None, reason: str = "") -> None:
        """Change the status, and log it."""
        self.status, self.reason = status, reason
        if status == Status.PUBLISHED:
            self.published_at = timezone.now()
        self.save(update_fields=["status", "reason", "published_at"])
        self.events.create(status=status, user=by, reason=reason)


class Event(models.Model):
    """A line of the log: a version reached a status."""

    template = models.ForeignKey(Template, on_delete=models.CASCADE, related_name="events")
    status = models.CharField("became", max_length=12, choices=Status)
    user = models.ForeignKey(
        User,
        verbose_name="by",
        null=True,
        on_delete=models.SET_NULL,
        related_name="+",
    )
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField("when", auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        verbose_name = "log entry"
        verbose_name_plural = "review log"

    def __str__(self) -> str:
        return f"{self.template}: {self.get_status_display()}"


class Install(Owned):
    """What a request to install made, so that repeating the request makes nothing more."""

    template = models.ForeignKey(Template, on_delete=models.CASCADE, related_name="+")
    creation_key = models.CharField(max_length=MAX_CREATION_KEY)
    fingerprint = models.CharField(max_length=64)
    result_key = models.CharField(max_length=100)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["organisation", "creation_key"], name="one_install_per_key"
            )
        ]
