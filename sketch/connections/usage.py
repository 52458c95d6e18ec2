"""Telling a workspace which of its parts are used by pages, so that they are not deleted."""

from collections.abc import Iterator

from django.db.models import F, Q

from builder.records.changes.usage import Use
from builder.records.schema import Field, Schema, Table, View
from sketch.content import Section
from sketch.models import Version
from sketch.publishing.models import Publication
from studio.accounts.models import Member, Role
from studio.text import quoted


def uses_by_pages(schema: Schema) -> Iterator[Use]:
    """Of the versions that are showing or published. An older one holds nothing back.

    Nor does a page whose author can no longer change it, as nobody could then let go.
    """
    editors = Member.objects.filter(organisation=schema.organisation_id).exclude(role=Role.VIEWER)
    published = Publication.objects.exclude(version=None).values("version")
    versions = Version.objects.filter(
        Q(number=F("page__number")) | Q(pk__in=published),
        page__design__creator__in=editors.values("user"),
        content__icontains=str(schema.workspace_id),
    )
    found: dict[str, set[Field | Table | View]] = {}
    for version in versions.select_related("page__design__creator").order_by("page", "-number"):
        design = version.page.design
        which = "page" if version.number == version.page.number else "published version of the page"
        # Only its author can open a page, so the message says whom to ask.
        place = f"the {which} {quoted(design.title)} by {design.creator}"
        for section in version.typed_content.sections:
            if parts := _parts(section, schema):
                found.setdefault(f"the {section.kind} on {place}", set()).update(parts)
    return (Use(what, parts) for what, parts in found.items())


def _parts(section: Section, schema: Schema) -> set[Field | Table | View]:
    source = section.form or section.listing
    table = next((each for each in schema.tables if source and each.id == source.table), None)
    if table is None:
        return set()
    ids: set[int | None] = set()
    views: list[View] = []
    if form := section.form:
        ids = {form.link, *(each.field for each in form.fields), *(f.field for f in form.fixed)}
    if listing := section.listing:
        ids = {column.field for column in listing.columns}
        views = [view for view in table.views if view.id == listing.view]
    return {table, *views, *(field for field in schema.fields if field.id in ids)}
