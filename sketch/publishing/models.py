import secrets

from django.db import models
from django.db.models import Q
from django.urls import reverse

from sketch.models import Page, Version
from studio.accounts.models import Owned


def new_token() -> str:
    return secrets.token_hex(16)


class Publication(Owned):
    """A page's public address. It is kept after a withdrawal, so that old links can work again."""

    page = models.OneToOneField(Page, on_delete=models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    version = models.ForeignKey(Version, null=True, on_delete=models.CASCADE, related_name="+")
    html = models.TextField(blank=True, help_text="Kept as drawn, so that no upgrade changes it.")
    published_at = models.DateTimeField("published", null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(version=None, html="") | Q(version__isnull=False) & ~Q(html=""),
                name="only_a_live_publication_has_html",
            )
        ]

    def __str__(self) -> str:
        return self.get_absolute_url()

    def get_absolute_url(self) -> str:
        return reverse("published-page", args=[self.token])

    def take_down(self) -> None:
        self.version, self.html, self.published_at = None, "", None
        self.save()
