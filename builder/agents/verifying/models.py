from django.db import models

from builder.agents.runtime.models import Conversation
from studio.accounts.models import Owned


class SigningSecret(Owned):
    """What the organisation's own site signs its customers' tokens with."""

    sealed = models.TextField()
    retires_at = models.DateTimeField(null=True, help_text="Set once another has replaced it.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Signing secret {self.pk}"


class Passkey(Owned):
    """It works with every agent of the organisation, and with no other's."""

    email = models.EmailField()
    credential_id = models.CharField(max_length=1_400, help_text="In base64url.")
    public_key = models.BinaryField()
    sign_count = models.PositiveBigIntegerField(default=0)
    consented_at = models.DateTimeField()
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["organisation", "credential_id"], name="one_passkey_per_credential"
            )
        ]

    def __str__(self) -> str:
        return f"Passkey of {self.email}"


class Code(Owned):
    """An emailed code. It allows creating a passkey, and verifies nobody."""

    conversation = models.OneToOneField(Conversation, on_delete=models.CASCADE, related_name="+")
    email = models.EmailField()
    digest = models.CharField(max_length=64)
    tries = models.PositiveSmallIntegerField(default=0)
    consented_at = models.DateTimeField()
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Code for {self.email}"


class Challenge(Owned):
    """What a passkey is asked to sign. A conversation has one at a time."""

    conversation = models.OneToOneField(Conversation, on_delete=models.CASCADE, related_name="+")
    value = models.BinaryField()
    code = models.ForeignKey(
        Code, null=True, on_delete=models.CASCADE, related_name="+", help_text="When enrolling."
    )
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Challenge {self.pk}"
