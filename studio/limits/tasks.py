from django.utils import timezone

from studio import chores
from studio.limits.models import ServerTally, Tally


@chores.every(chores.HOUR)
def forget_old_tallies() -> None:
    for tallies in (Tally.objects, ServerTally.objects):
        chores.clear(tallies.filter(resets_at__lte=timezone.now()))
