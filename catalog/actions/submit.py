"""Sending a template for review, and taking it back."""

import secrets
from dataclasses import dataclass
from typing import IO

from django.db import transaction
from django.utils.text import slugify

from catalog import files
from catalog.access import access_template, is_ours, require_reviewer
from catalog.content import Content
from catalog.models import Source, Status, Template
from studio.accounts.models import Member, Organisation, User
from studio.errors import Conflict, Forbidden, TooLarge
from studio.text import UNSTORABLE, quoted

MAX_PENDING = 100
LONGEST_SLUG = "x" * 80


@dataclass(frozen=True)
class Origin:
    """What a template was made from. Sharing the same thing again makes its next version."""

    source: Source
    key: str
    name: str


def submit(content: Content, origin: Origin, *, actor: Member) -> Template:
    """Make a pending version. While the same content is still waiting, that is the answer."""
    actor.require_editor()
    return _submit(content, origin, actor.user, actor.organisation)


def import_template(stream: IO[bytes], filename: str, *, actor: Member) -> Template:
    """Make a pending version from a file, whatever its status was where it came from."""
    actor.require_editor()
    return _import(stream, filename, actor.user, actor.organisation)


def import_as_reviewer(stream: IO[bytes], filename: str, *, reviewer: User) -> Template:
    """Import for the installation as a whole: no organisation may withdraw it."""
    require_reviewer(reviewer)
    return _import(stream, filename, reviewer, None)


@transaction.atomic
def withdraw(template: Template, *, actor: Member) -> Template:
    """Take it out of the queue or the gallery. What people have installed stays theirs."""
    template = access_template(actor, template.slug)
    if not is_ours(actor, template):
        raise Forbidden("Only the organisation that shared a template can withdraw it.")
    actor.require_editor()
    template = template.locked()
    if template.status == Status.WITHDRAWN:
        return template
    if not template.can_be_withdrawn:
        raise Conflict(f"{quoted(template)} is {template.status}, so there is nothing to withdraw.")
    template.move_to(Status.WITHDRAWN, by=actor.user)
    return template


def _import(
    stream: IO[bytes], filename: str, sharer: User, organisation: Organisation | None
) -> Template:
    file = files.read_file(stream)
    name = UNSTORABLE.sub("", filename) or f"{file.slug}.json"
    origin = Origin(Source.IMPORT, f"file:{file.slug}", name)
    return _submit(file.content(), origin, sharer, organisation)


@transaction.atomic
def _submit(
    content: Content, origin: Origin, sharer: User, organisation: Organisation | None
) -> Template:
    content = content.checked()
    _check_size(content)
    _take_turns(organisation, sharer)
    ours = Template.objects.filter(organisation=organisation)
    latest = ours.filter(kind=content.kind, origin_key=origin.key).order_by("-pk").first()
    waiting = latest.locked() if latest else None
    if waiting and waiting.status == Status.PENDING:
        if waiting.digest == content.digest:
            return waiting
        waiting.move_to(Status.REPLACED, by=sharer)
    if ours.filter(status=Status.PENDING).count() >= MAX_PENDING:
        raise Conflict(
            f"{MAX_PENDING} of your templates are waiting for review, which is the limit. "
            "Withdraw one, or wait for a review."
        )
    series = latest.series if latest else _new_series(content.name)
    version = latest.version + 1 if latest else 1
    template = content.as_template(
        slug=series if version == 1 else f"{series}-v{version}",
        series=series,
        version=version,
        source=origin.source,
        organisation=organisation,
        sharer=sharer,
        origin_key=origin.key,
        origin_name=origin.name[:200],
    )
    template.save()
    template.events.create(status=Status.PENDING, user=sharer)
    return template


def _check_size(content: Content) -> None:
    """Whatever is shared can be exported and imported again."""
    size = len(files.write_file(content, LONGEST_SLUG))
    if size > files.MAX_BYTES:
        raise TooLarge(f"The template takes {size:,} bytes; the limit is {files.MAX_BYTES:,}.")


def _take_turns(organisation: Organisation | None, sharer: User) -> None:
    """Two shares at once would otherwise pick the same version number."""
    if organisation:
        Organisation.objects.select_for_update(no_key=True).get(pk=organisation.pk)
    else:
        User.objects.select_for_update(no_key=True).get(pk=sharer.pk)


def _new_series(name: str) -> str:
    # The random part keeps one organisation from learning what another has in the queue.
    words = slugify(name.replace("_", " "))[:60].strip("-") or "template"
    return f"{words}-{secrets.token_hex(4)}"
