"""Loading the templates that come with Sayso. It runs after every migrate."""

import hashlib
import io
import logging
from functools import lru_cache
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from catalog.content import Content
from catalog.files import read_file
from catalog.kinds import all_kinds
from catalog.models import Event, Source, Status, Template
from studio.errors import Refusal

logger = logging.getLogger(__name__)


def load_starters() -> None:
    """Publish new starters, and make a new version of each whose file has changed."""
    paths = {path.stem: path for kind in all_kinds() for path in kind.starter_files()}
    newest = Template.objects.filter(source=Source.STARTER).defer("body").order_by("version")
    with transaction.atomic():
        loaded = {template.series: template for template in newest}
        versions = [_next_version(path, loaded.get(slug)) for slug, path in paths.items()]
        made = Template.objects.bulk_create(filter(None, versions))
        Event.objects.bulk_create(
            Event(template=template, status=template.status, reason=template.reason)
            for template in made
        )
        for slug, template in loaded.items():
            if slug not in paths and template.is_published:
                template.move_to(Status.WITHDRAWN, reason="It no longer comes with Sayso.")


def _next_version(path: Path, current: Template | None) -> Template | None:
    raw = path.read_bytes()
    checksum = hashlib.sha256(raw).hexdigest()
    if current and current.origin_key == checksum and current.status != Status.WITHDRAWN:
        return None
    try:
        content = _content(raw)
    except Refusal as refusal:
        # One bad file must not keep the whole product from starting.
        logger.error("The starter template %s was not loaded. %s", path.name, refusal.message)
        return None
    template = content.as_template(
        slug=path.stem,
        series=path.stem,
        source=Source.STARTER,
        origin_key=checksum,
        origin_name=path.name,
        status=Status.PUBLISHED,
        published_at=timezone.now(),
    )
    if current:
        _take_over(current, template)
    return template


def _take_over(old: Template, new: Template) -> None:
    """A starter keeps its address, its installs, and a super-admin's decision to unpublish it."""
    new.version, new.install_count = old.version + 1, old.install_count
    if old.status == Status.UNPUBLISHED:
        new.status, new.reason, new.published_at = Status.UNPUBLISHED, old.reason, None
    old.slug = f"{old.series}-v{old.version}"
    old.save(update_fields=["slug"])
    old.move_to(Status.REPLACED)


@lru_cache(maxsize=200)
def _content(raw: bytes) -> Content:
    """Remembered, because a test run loads the same files after every flush."""
    return read_file(io.BytesIO(raw)).content().checked()
