"""A sheet as a new table, or matched to the fields of one that exists."""

import re
from collections.abc import Set
from functools import partial

from builder.records import limits
from builder.records.imports.files.framing import distinct
from builder.records.imports.planning import headings as h
from builder.records.imports.planning.types import field_for, options_of
from builder.records.imports.sheets import REASON, ROW, Column, Sheet
from builder.records.names import fold, label_for
from builder.records.plan import PlanField, PlanObject, PlanRelation
from builder.records.schema import Field, Table

UNNAMED_SHEET = re.compile(r"(sheet|tabelle|feuil|hoja|foglio|planilha|blad|лист) ?\d*", re.I)
UNNAMED_COLUMN = re.compile(r"Column \d+")
# What exporting and downloading add to a file's name.
DOWNLOAD_MARKS = re.compile(
    r"^hubspot-crm-exports-|-Grid view| ?\(\d+\)$|[-_ ]\d{4}-\d\d-\d\d.*|[-_ ]export$", re.I
)
KINDS: dict[str, tuple[Set[str], Set[str]]] = {
    "name": (h.NAMES - {"title", "titel", "titre", "subject"}, {"full", "display"}),
    "phone": (h.PHONES - {"fax", "whatsapp"}, {"number", "no", "contact"}),
    "email": ({"email", "mail"}, {"e", "address", "contact"}),
}


def name_for(text: str) -> str:
    bare = DOWNLOAD_MARKS.sub("", text).strip() or text
    return label_for(bare.replace("-", " ") if bare.islower() else bare).strip() or "Table"


def table_name(sheet: Sheet) -> str:
    unnamed = not sheet.separator and UNNAMED_SHEET.fullmatch(sheet.name)
    return name_for(sheet.file.rpartition(".")[0] or sheet.name if unnamed else sheet.name)


def worth_keeping(sheet: Sheet) -> list[Column]:
    return [
        column
        for column in sheet.columns
        if column.heading not in (sheet.id_heading, ROW, REASON)
        and (column.filled or not UNNAMED_COLUMN.fullmatch(column.heading))
    ]


def new_table(sheet: Sheet, taken: list[str]) -> PlanObject:
    columns = worth_keeping(sheet)
    # Other products export hundreds of columns, most of them empty. One place is for a title.
    fullest = sorted(columns, key=lambda column: -column.filled)[: limits.MAX_FIELDS - 1]
    kept = {column.heading for column in fullest}
    fields = [field_for(column) for column in columns if column.heading in kept]
    name = distinct(table_name(sheet), taken)
    spec = PlanObject(key=sheet.key, name=name, source_file=sheet.file, fields=fields)
    spec.is_contact = _is_contact(spec) and len(fields) <= limits.MAX_FIELDS - 5
    return spec


def lead_with_title(spec: PlanObject, sheet: Sheet) -> None:
    """A table's title is its first text field, so the best one goes before the others."""
    texts = [field for field in spec.fields if field.type == "text" and field.source_column]
    if texts:
        title = min(texts, key=lambda field: _unlike_a_title(field, spec, sheet))
        place = spec.fields.index(texts[0])
        spec.fields.remove(title)
        spec.fields.insert(place, title)


def _unlike_a_title(field: PlanField, spec: PlanObject, sheet: Sheet) -> tuple[bool, int]:
    column, own = sheet.column(field.source_column), set(h.stems(spec.name))
    about = set(h.stems(field.name)) - own - h.NAMES - {"full", "display"}
    ranks = (
        not about and "title" not in h.words(field.name),
        h.hints(field.name, {"last", "lastname", "surname"}) and h.hints(field.name, h.NAMES),
        not about,
        h.ends_with(field.name, h.NAMES),
        field is spec.fields[0] and not column.repeats,
        not column.repeats and not h.ends_with(field.name, h.CODES),
        True,
    )
    return column.filled * 2 < sheet.rows, ranks.index(True)


def _is_contact(spec: PlanObject) -> bool:
    reachable = any(field.type in ("email", "phone") for field in spec.fields)
    if h.ends_with(spec.name, h.PEOPLE):
        return reachable
    personal = any(h.hints(field.name, h.PERSONAL) for field in spec.fields if field.type == "text")
    named = any(h.words(field.name) == ["name"] for field in spec.fields)
    emailed = any(field.type == "email" for field in spec.fields)
    return (
        reachable and not h.ends_with(spec.name, h.COMPANIES) and (personal or (named and emailed))
    )


def writable(table: Table) -> list[Field]:
    return [field for field in table.fields if not field.read_only and field.type != "file"]


def matches(sheet: Sheet, table: Table) -> dict[str, Field]:
    """The field that each heading names, where one does."""
    found: dict[str, Field] = {}
    for spelling in (fold, lambda name: "".join(h.words(name)), _bare, partial(_kind, table)):
        for column in sheet.columns:
            wanted = spelling(column.heading)
            for field in table.fields:
                names = (field.label, field.name, field.source_column or "", field.slug)
                free = column.heading not in found and field not in found.values()
                if free and wanted and wanted in map(spelling, names):
                    found[column.heading] = field
    return found


def _bare(name: str) -> str:
    """ "E-mail address" is the email, and "Client name" the client."""
    stems = h.stems(name)
    return "".join(
        stems[:-1] if stems[1:] and stems[-1] in ("name", "address", "number") else stems
    )


def _kind(table: Table, name: str) -> str:
    """What a name says, if that is no more than whose it is: "Mobile" and "Customer tel." agree."""
    said = set(h.stems(name)) - set(h.stems(table.name))
    for kind, (telling, besides) in KINDS.items():
        if said & telling and said <= telling | besides:
            return kind
    return ""


def into_table(sheet: Sheet, table: Table) -> tuple[PlanObject, list[PlanRelation]]:
    """Columns that match no field become new ones. Those that fill themselves in are skipped."""
    found, parts = matches(sheet, table), []
    for column in worth_keeping(sheet):
        if field := found.get(column.heading):
            parts += [part_for(column, field)] if field in writable(table) else []
        elif column.filled:
            name = distinct(column.heading, [field.name for field in table.fields])
            parts.append(field_for(column, name=name))
    fields = [part for part in parts if isinstance(part, PlanField)]
    spec = PlanObject(key=sheet.key, name=table.name, source_file=sheet.file, fields=fields)
    return spec, [part for part in parts if isinstance(part, PlanRelation)]


def part_for(column: Column, field: Field) -> PlanField | PlanRelation:
    """An existing field in an import's plan, with the options that the column adds to it."""
    if field.is_relation:
        return PlanRelation(
            name=field.name,
            relation_type=field.type,
            source_object=field.table.name,
            target_object=field.linked.name,
            source_column=column.heading,
        )
    return PlanField(
        name=field.name,
        type=field.type,
        options=with_new_options(field.options, options_of(column, field.type)),
        source_object=field.target.name if field.target else None,
        source_column=column.heading,
    )


def with_new_options(options: list[str], found: list[str]) -> list[str]:
    known = set(map(fold, options))
    together = options + [option for option in found if fold(option) not in known]
    return together if len(together) <= limits.MAX_OPTIONS else list(options)
