from django.db import models

from builder.records.models import Workspace
from studio.accounts.models import Owned


class Home(Owned):
    """A home page that someone has arranged. Without one, the tiles follow the structure."""

    workspace = models.OneToOneField(Workspace, on_delete=models.CASCADE, related_name="+")
    tiles = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Home of {self.workspace}"
