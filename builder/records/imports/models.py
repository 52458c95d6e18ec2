import uuid
from functools import cached_property

from django.db import models
from django.urls import reverse

from builder.records.imports.sheets import Sheet
from builder.records.models import StoredTable, Workspace
from studio.accounts.models import Member, Owned


class Status(models.TextChoices):
    READING = "reading"
    REVIEW = "review"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    UNDONE = "undone"


class Import(Owned):
    """One import, and its one entry in the workspace's history. Its `pk` tags the rows it adds."""

    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    author = models.ForeignKey(Member, null=True, on_delete=models.SET_NULL, related_name="+")
    workspace = models.ForeignKey(Workspace, null=True, on_delete=models.SET_NULL, related_name="+")
    makes_workspace = models.BooleanField()
    table_slug = models.CharField(max_length=80, blank=True, help_text="Where it was dropped.")
    status = models.CharField(max_length=10, choices=Status, default=Status.READING)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    # From reading to review
    files = models.JSONField(default=list, help_text="Each one's name, and its place in storage.")
    choices = models.JSONField(default=dict)
    surveys = models.JSONField(default=list, help_text="Emptied at the end: they quote cells.")
    plan = models.JSONField(null=True)
    questions = models.JSONField(default=list)
    answers = models.JSONField(default=dict)
    notes = models.JSONField(default=list)

    # Work. A worker is wanted for as long as `due_at` is set, and holds the work until then.
    due_at = models.DateTimeField(null=True, db_index=True)
    lease = models.UUIDField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    rows_done = models.PositiveIntegerField(default=0)
    rows_total = models.PositiveIntegerField(default=0)

    # The outcome
    table_ids = models.JSONField(default=list, help_text="Those that it writes to.")
    change_id = models.BigIntegerField(null=True, help_text="What it added to the structure.")
    written_at = models.DateTimeField(null=True, help_text="The time that its records carry.")
    undone_by = models.ForeignKey(Member, null=True, on_delete=models.SET_NULL, related_name="+")
    outcomes = models.JSONField(default=list)
    kept = models.PositiveIntegerField(default=0, help_text="Records that undoing left alone.")
    expired = models.BooleanField(default=False, help_text="Its files and undo data are gone.")

    def __str__(self) -> str:
        return ", ".join(name for name, _ in self.files)

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.uid])

    @property
    def folder(self) -> str:
        return f"imports/{self.uid}"

    @property
    def shown_workspace(self) -> Workspace | None:
        """None while the workspace that it makes is incomplete, and once that is taken back."""
        return self.workspace if self.workspace and not self.workspace.hidden else None

    @cached_property
    def sheets(self) -> list[Sheet]:
        return [Sheet.model_validate(survey) for survey in self.surveys]

    @property
    def created(self) -> int:
        return self._total("created")

    @property
    def updated(self) -> int:
        return self._total("updated")

    @property
    def rejected(self) -> int:
        return self._total("rejected")

    @property
    def can_undo(self) -> bool:
        return self.status == Status.DONE and not self.expired and self.workspace_id is not None

    def _total(self, name: str) -> int:
        return sum(outcome[name] for outcome in self.outcomes)


class Overwrite(Owned):
    """The cells of one record that an import changed, as they are stored, by field id."""

    job = models.ForeignKey(Import, on_delete=models.CASCADE, related_name="overwrites")
    table = models.ForeignKey(
        StoredTable, on_delete=models.CASCADE, related_name="+", db_index=False
    )
    record_id = models.BigIntegerField()
    cells = models.TextField(help_text="JSON: the field's type, and the value before and after.")
    edited_at = models.DateTimeField(help_text="When the record had last been edited.")

    class Meta:
        indexes = [models.Index(fields=["table", "record_id"], name="overwrites_of_a_record")]

    def __str__(self) -> str:
        return f"Record {self.record_id} before {self.job}"
