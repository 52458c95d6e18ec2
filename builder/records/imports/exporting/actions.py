"""Exporting a view or a workspace. Whoever may read the records may export them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from builder.records import reading, saved_views
from builder.records.imports import manifests
from builder.records.imports.exporting.listings import Listing
from builder.records.imports.exporting.texts import csv_of, zip_of
from builder.records.imports.exporting.workbooks import workbook_of
from builder.records.imports.files.framing import distinct
from builder.records.loading import schemas_of
from builder.records.models import Workspace
from builder.records.names import find
from builder.records.plan import PlanField, PlanRelation
from builder.records.querying import Query
from builder.records.region import Region
from builder.records.schema import Schema, View
from builder.records.snapshot import structure_of
from studio.accounts.models import Member
from studio.errors import Invalid
from studio.text import quoted

FORMATS = ("csv", "xlsx")
CHUNK = 256 * 1024


@dataclass
class Export:
    name: str
    chunks: Iterator[bytes]


def export_view(view: View, query: Query, format: str, *, actor: Member) -> Export:
    """The view's columns, with the query's filters and order."""
    region, name = Region.of(actor.organisation), _safe_name(view.table.name, [])
    listing = Listing(name, query, saved_views.shown_fields(view), actor)
    reading.find(query, limit=0)  # A bad filter or sort is refused before anything is sent.
    if _checked(format) == "csv":
        return Export(f"{name}.csv", csv_of(listing, region))
    return Export(f"{name}.xlsx", _workbook([listing], None, region))


def export_workspace(workspace: Workspace, format: str, *, actor: Member) -> Export:
    region, [schema] = Region.of(actor.organisation), schemas_of([workspace])
    listings: list[Listing] = []
    for table in schema.tables:
        name = _safe_name(table.name, [manifests.SHEET, "History", *(x.name for x in listings)])
        listings.append(Listing(name, Query(table), table.fields, actor, with_ids=True))
    manifest, name = _manifest(workspace, schema, listings, region), _safe_name(workspace.name, [])
    if _checked(format) == "csv":
        return Export(f"{name}.zip", zip_of(listings, manifest, region))
    return Export(f"{name}.xlsx", _workbook(listings, manifest, region))


def _checked(format: str) -> str:
    if format not in FORMATS:
        raise Invalid(f"{quoted(format)} is not a format. Use csv or xlsx.")
    return format


def _safe_name(name: str, taken: list[str]) -> str:
    """Fit for a file and for a sheet."""
    return distinct(re.sub(r"""[\[\]:*?/\\<>|"]""", " ", name)[:28].strip(" '.") or "Table", taken)


def _workbook(
    listings: list[Listing], manifest: manifests.Manifest | None, region: Region
) -> Iterator[bytes]:
    """Written at once, so that what does not fit a workbook is refused in time."""
    file = workbook_of(listings, manifest, region)

    def chunks() -> Iterator[bytes]:
        with file:
            yield from iter(lambda: file.read(CHUNK), b"")

    return chunks()


def _manifest(
    workspace: Workspace, schema: Schema, listings: list[Listing], region: Region
) -> manifests.Manifest:
    """Rules may hold addresses, and views the ids of records, so neither travels."""
    plan = structure_of(workspace, schema)
    plan.automations = []
    for spec, listing in zip(plan.objects, listings, strict=True):
        spec.views, spec.source_file = [], None
        parts: list[PlanField | PlanRelation] = [*spec.fields]
        parts += [link for link in plan.relations if link.source_object == spec.name]
        for field, heading in zip(listing.fields, listing.headings, strict=False):
            if part := find(parts, field.name):
                part.source_column = heading
        for each in spec.fields:
            each.required = False  # Older records, and samples, may be without a value.
    return manifests.Manifest(
        workspace_id=workspace.pk,
        time_zone=region.time_zone,
        plan=plan,
        sheets=[listing.name for listing in listings],
        id_headings=[listing.headings[-1] for listing in listings],
    )
