from django.utils import timezone

from builder.agents.verifying.challenges import LIFE
from builder.agents.verifying.models import Challenge, Code, SigningSecret
from studio import work
from studio.accounts.tenancy import across_organisations


@work.on_tick
def forget_expired_proofs() -> None:
    now = timezone.now()
    with across_organisations():
        for expired in (
            Challenge.objects.filter(expires_at__lte=now),
            Code.objects.filter(expires_at__lte=now - LIFE),  # Its challenge may outlast it.
            SigningSecret.objects.filter(retires_at__lte=now),
        ):
            if expired.exists():  # A delete would wait for SQLite's one writer.
                expired.delete()
