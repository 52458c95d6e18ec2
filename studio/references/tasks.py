from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Exists, ForeignObjectRel, OuterRef, QuerySet
from django.utils import timezone

from studio import chores
from studio.references import orphans
from studio.references.models import Upload
from studio.references.uploads import delete_upload

UNUSED_FOR = timedelta(days=7)


@chores.every(chores.HOUR)
def delete_unused_uploads() -> None:
    """Whatever needs an upload has a foreign key to it."""
    unused = Upload.objects.filter(created_at__lt=timezone.now() - UNUSED_FOR)
    for use in Upload._meta.get_fields(include_hidden=True):
        if isinstance(use, ForeignObjectRel):
            users = use.field.model._base_manager.filter(**{use.field.name: OuterRef("pk")})
            unused = unused.exclude(Exists(users))
    chores.clear(unused, _delete_uploads)


@chores.every(chores.DAY)
def delete_orphaned_files() -> None:
    orphans.sweep()


@orphans.keeps(f"[0-9]+/{orphans.UUID}")
def _uploaded(names: list[str]) -> Iterable[str]:
    ids = [name.partition("/")[2] for name in names]
    return Upload.objects.filter(pk__in=ids).values_list("file", flat=True)


def _delete_uploads(uploads: QuerySet[Upload]) -> None:
    for upload in uploads:
        delete_upload(upload)
