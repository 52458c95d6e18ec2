from django.utils import timezone

from builder.records.inbox.forgetting import forget_orphans
from builder.records.inbox.limits import REMEMBERED_FOR
from builder.records.inbox.models import Message, Receipt
from builder.records.models import StoredTable
from studio import chores
from studio.accounts.tenancy import acting_for


@chores.every(chores.HOUR)
def forget_old_receipts() -> None:
    chores.clear(Receipt.objects.filter(at__lt=timezone.now() - REMEMBERED_FOR))


@chores.every(chores.HOUR)
def forget_orphaned_messages() -> None:
    used = StoredTable.objects.filter(pk__in=Message.objects.values("table"))
    for table in list(used.select_related("organisation")):
        with acting_for(table.organisation):
            forget_orphans(table.pk)
