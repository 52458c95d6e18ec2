from django.db import models

from builder.records.models import Workspace
from studio.accounts.models import Owned


class PrivateSamples(Owned):
    """Marks a workspace whose samples were made from its author's own rows, which are real."""

    workspace = models.OneToOneField(Workspace, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"The samples of {self.workspace}"
