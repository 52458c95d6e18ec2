"""Installing a template: all or nothing, and safe to repeat."""

import hashlib
import json
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F

from catalog.access import access_template
from catalog.kinds import JSON, kind_named
from catalog.models import MAX_CREATION_KEY, Install, Template
from studio.accounts.models import Member, Organisation
from studio.conversations.offering import require_offered
from studio.errors import Conflict, NotFound
from studio.text import clean_text, quoted


@dataclass(frozen=True)
class Installed:
    kind: str
    key: str  # Of what was made, or added to.
    created: bool  # False when the request was a repeat.


@transaction.atomic
def install_template(slug: str, options: JSON, *, actor: Member, creation_key: str) -> Installed:
    """Install a published template. The options are its kind's own."""
    creation_key = clean_text(creation_key, what="creation_key", limit=MAX_CREATION_KEY)
    fingerprint = _fingerprint(slug, options)
    # A repeat that arrives while the first request is still building waits here for it.
    Organisation.objects.select_for_update(no_key=True).get(pk=actor.organisation_id)
    if earlier := earlier_install(creation_key, actor=actor):
        if earlier.fingerprint != fingerprint:
            raise Conflict(f"The creation_key {quoted(creation_key)} was used for another install.")
        return Installed(earlier.template.kind, earlier.result_key, created=False)

    template = access_published(actor, slug)
    actor.require_editor()
    kind = kind_named(template.kind)
    require_offered(kind.design_type(template))
    key = kind.install(template, options, actor=actor)
    Install.objects.create(
        organisation=actor.organisation,
        template=template,
        creation_key=creation_key,
        fingerprint=fingerprint,
        result_key=key,
    )
    Template.objects.filter(pk=template.pk).update(install_count=F("install_count") + 1)
    return Installed(template.kind, key, created=True)


def access_published(actor: Member, slug: str) -> Template:
    template = access_template(actor, slug)
    if not template.is_published:
        status = template.get_status_display().lower()
        raise NotFound(f"{quoted(template)} is {status}. Only a published template installs.")
    return template


def template_to_install(slug: str, creation_key: str, *, actor: Member) -> Template:
    """A repeat is still answered after its template has left the gallery."""
    earlier = earlier_install(creation_key, actor=actor)
    if earlier and slug in (earlier.template.slug, earlier.template.series):
        return earlier.template
    return access_published(actor, slug)


def earlier_install(creation_key: str, *, actor: Member) -> Install | None:
    ours = Install.objects.filter(organisation=actor.organisation).select_related("template")
    return ours.filter(creation_key=creation_key).first()


def _fingerprint(slug: str, options: JSON) -> str:
    request = json.dumps([slug, options], sort_keys=True, default=str)
    return hashlib.sha256(request.encode()).hexdigest()
