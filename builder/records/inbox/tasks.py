from django.core.cache import cache
from django.utils import timezone

from builder.records.inbox.forgetting import forget_orphans
from builder.records.inbox.limits import REMEMBERED_FOR
from builder.records.inbox.models import Message, Receipt
from builder.records.models import StoredTable
from studio import work
from studio.accounts.tenancy import across_organisations, acting_for

HOUR = 3_600


@work.on_tick
def tidy_hourly() -> None:
    if cache.add(__name__, True, HOUR):
        tidy()


def tidy() -> None:
    with across_organisations():
        old = Receipt.objects.filter(at__lt=timezone.now() - REMEMBERED_FOR)
        if old.exists():  # A delete would wait for SQLite's one writer.
            old.delete()
        used = StoredTable.objects.filter(pk__in=Message.objects.values("table"))
        tables = list(used.select_related("organisation"))
    for table in tables:
        with acting_for(table.organisation):
            forget_orphans(table.pk)
