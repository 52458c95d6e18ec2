from django.utils import timezone

from builder.agents.verifying.challenges import LIFE
from builder.agents.verifying.models import Challenge, Code, SigningSecret
from studio import chores


@chores.every(chores.HOUR)
def forget_expired_proofs() -> None:
    now = timezone.now()
    chores.clear(Challenge.objects.filter(expires_at__lte=now))
    chores.clear(Code.objects.filter(expires_at__lte=now - LIFE))  # Its challenge may outlast it.
    chores.clear(SigningSecret.objects.filter(retires_at__lte=now))
