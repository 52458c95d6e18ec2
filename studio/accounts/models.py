from __future__ import annotations

from typing import Any, ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models

from studio.accounts import regions
from studio.accounts.tenancy import OwnedManager, current_organisation
from studio.errors import Forbidden


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> User:
        return self.get(email=(username or "").lower())

    def create_user(self, email: str, password: str | None = None, **more: Any) -> User:
        user = self.model(email=email, **more)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, email: str, password: str | None = None, **more: Any) -> User:
        return self.create_user(email, password, is_superuser=True, **more)


class User(AbstractBaseUser, PermissionsMixin):
    email = models.EmailField(unique=True)
    name = models.CharField(max_length=150, blank=True)
    is_active = models.BooleanField(default=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "email"
    EMAIL_FIELD = "email"

    def __str__(self) -> str:
        return self.name or self.email

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.email = self.email.lower()
        super().save(*args, **kwargs)

    @property
    def is_staff(self) -> bool:
        """The Django admin is for super-admins alone."""
        return self.is_superuser


class Organisation(models.Model):
    name = models.CharField(max_length=150)
    time_zone = models.CharField(max_length=64, default="UTC", validators=[regions.check_time_zone])
    locale = models.CharField(max_length=32, default="en_US", validators=[regions.check_locale])
    currency = models.CharField(max_length=3, default="USD", validators=[regions.check_currency])
    # These are here, where every request and turn has them loaded already, to cost no query.
    own_engine = models.JSONField(default=dict, blank=True, editable=False)  # An `OwnEngine`.
    token_allowance = models.PositiveBigIntegerField(null=True, blank=True)
    token_cap = models.PositiveBigIntegerField(null=True, blank=True)
    kinds_off = models.JSONField(default=list, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Owned(models.Model):
    """A row that belongs to one organisation: the current one, unless another is named."""

    organisation = models.ForeignKey(Organisation, on_delete=models.CASCADE, related_name="+")

    objects: ClassVar[OwnedManager[Self]] = OwnedManager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.organisation_id is None:
            self.organisation = current_organisation()
        super().save(*args, **kwargs)


class Role(models.TextChoices):
    OWNER = "owner"
    EDITOR = "editor"
    VIEWER = "viewer"


class Member(models.Model):
    """A user in an organisation: the actor of every action."""

    organisation = models.ForeignKey(Organisation, on_delete=models.CASCADE, related_name="members")
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.EDITOR)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["organisation", "user"], name="one_seat_per_user")
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.organisation}"

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER

    @property
    def can_edit(self) -> bool:
        return self.role != Role.VIEWER

    def require_editor(self) -> None:
        if not self.can_edit:
            raise Forbidden("You can view but not change things here. Ask an owner for access.")

    def require_owner(self) -> None:
        if not self.is_owner:
            raise Forbidden("Only an owner of the organisation can do this.")


class Token(models.Model):
    """An API token. Only its hash is kept."""

    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    last_characters = models.CharField(max_length=4)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.name} (…{self.last_characters})"


class Invitation(Owned):
    """A one-time link that lets one person join. Only its hash is kept."""

    email = models.EmailField()
    role = models.CharField(max_length=10, choices=Role)
    digest = models.CharField(max_length=64, unique=True)
    invited_by = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["organisation", "email"], name="one_invitation_each")
        ]

    def __str__(self) -> str:
        return self.email


class Usage(Owned):
    """A month's answered model calls, on the server's engine or on the organisation's own key."""

    month = models.DateField()  # Its first day, in the organisation's time zone.
    own_key = models.BooleanField()
    calls = models.PositiveBigIntegerField(default=0)
    input_tokens = models.PositiveBigIntegerField(default=0)
    output_tokens = models.PositiveBigIntegerField(default=0)

    class Meta:
        verbose_name_plural = "usage"
        constraints = [
            models.UniqueConstraint(
                fields=["organisation", "month", "own_key"], name="one_usage_a_month"
            )
        ]

    def __str__(self) -> str:
        return f"{self.month:%B %Y}"


class SetupLink(models.Model):
    """The link that creates the first account. There is only ever one row."""

    secret = models.CharField(max_length=64)
    used = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "Set-up link"
