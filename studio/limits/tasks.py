from django.utils import timezone

from studio import work
from studio.accounts.tenancy import across_organisations
from studio.limits.models import ServerTally, Tally


@work.on_tick
def forget_old_tallies() -> None:
    with across_organisations():
        for tallies in (Tally.objects, ServerTally.objects):
            over = tallies.filter(resets_at__lte=timezone.now())
            if over.exists():  # A delete would wait for SQLite's one writer.
                over.delete()
