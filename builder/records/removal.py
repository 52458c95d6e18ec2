"""Taking records out of their table, for a caller that holds the workspace's lock."""

from collections.abc import Sequence

from builder.records import history, recalculation, storage
from builder.records.models import Event
from builder.records.region import Region
from builder.records.schema import Field, Table
from builder.records.signals import announce
from studio.accounts.models import Member

Links = dict[int, list[int]]  # By the id of the record that links.


def take_out(table: Table, ids: Sequence[int], *, actor: Member) -> None:
    gone = set(ids)
    for link in table.schema.links_to(table):
        linking = storage.links_reaching(link, ids)
        left = {
            id: [target for target in targets if target not in gone]
            for id, targets in linking.items()
            if link.table is not table or id not in gone
        }
        relinked(link, linking, left, actor=actor)
    with recalculation.removing(table, ids, Region.of(actor.organisation)):
        storage.delete(table, ids)
    announce(table, ids, Event.DELETED)


def relinked(link: Field, before: Links, after: Links, *, actor: Member) -> None:
    """Follow up on the records in `after`, whose links change as others go or come back."""
    if after:
        history.note_links(link, before, after, actor=actor)
        storage.touch(link.table, list(after))
        announce(link.table, list(after), Event.UPDATED)
