from django.db import models

from studio.accounts.models import Owned


class Secret(Owned):
    """A key for one server. Drafts hold only its name, and nothing shows it again."""

    name = models.CharField(max_length=64)
    server = models.CharField(max_length=300, help_text="The one origin that it is sent to.")
    sealed = models.TextField()
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["organisation", "name"], name="one_secret_per_name")
        ]

    def __str__(self) -> str:
        return self.name
