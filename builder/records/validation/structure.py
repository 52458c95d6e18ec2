"""Drafting tables, fields and relations."""

from builder.records import defaults, limits
from builder.records.fields import FIELD_TYPES, RELATION_TYPES
from builder.records.names import clean_name, find, fold, label_for, new_slug
from builder.records.plan import PlanField, PlanObject, PlanRelation
from builder.records.schema import Field, Table
from builder.records.validation.draft import Draft, Path
from studio.errors import Invalid
from studio.text import clean_text, quoted


def add_table(draft: Draft, path: Path, spec: PlanObject) -> Table:
    tables = draft.schema.tables
    taken = {table.slug for table in tables} | draft.schema.reserved_slugs
    slug = new_slug(spec.name, fallback="table", taken=taken)
    table = Table(next(draft.ids), draft.schema, spec.name.strip(), slug, "", spec.is_contact)
    if isinstance(known := _adopt(draft, spec.key, table), Table):
        table.hidden_imports = known.hidden_imports
        table.reserved_slugs = known.reserved_slugs | {field.slug for field in known.fields}
    with draft.at(*path):
        clean_name(spec.name, what="A table’s name")
        if find(tables, spec.name):
            raise Invalid(f"There is already a table called {quoted(spec.name)}.")
    with draft.at(*path):
        what, limit = f"The description of {quoted(spec.name)}", limits.MAX_DESCRIPTION
        table.description = clean_text(spec.description, what=what, limit=limit, required=False)
        table.source_file = _source(spec.source_file, "The name of its file")
    tables.append(table)
    return table


def add_fields(
    draft: Draft, path: Path, spec: PlanObject, table: Table, relations: list[PlanRelation]
) -> None:
    built = {fold(field.name) for field in table.fields}
    for index, field in enumerate(spec.fields[: limits.MAX_FIELDS]):
        if fold(field.name) not in built:
            _add_field(draft, (*path, "fields", index), field, table)
    reserved = {fold(r.name) for r in relations if fold(r.source_object) == fold(table.name)}
    known = draft.known.get(spec.key or "")
    was_contact = isinstance(known, Table) and known.is_contact
    for field in defaults.missing_fields(table, reserved):
        if not (was_contact and defaults.is_messaging(field)):  # Its owner has removed it.
            _add_field(draft, path, field, table)
    unread = len(spec.fields[limits.MAX_FIELDS :])
    number = sum(not field.is_relation for field in table.fields) + unread
    draft.count(path, quoted(table.name), number, "fields", limits.MAX_FIELDS)


def add_relation(draft: Draft, path: Path, spec: PlanRelation) -> None:
    with draft.at(*path, about=f"The link {quoted(spec.name)}"):
        table = draft.table(spec.source_object)
        field = _new_field(draft, path, spec, table, "belongsTo")
        field.target = draft.table(spec.target_object)
        if spec.relation_type not in RELATION_TYPES:
            raise Invalid(f"{quoted(spec.relation_type)} is neither belongsTo nor hasMany.")
        field.type = spec.relation_type
        draft.broken.remove(field)


def _add_field(draft: Draft, path: Path, spec: PlanField, table: Table) -> None:
    with draft.at(*path, about=f"The field {quoted(spec.name)} in {quoted(table.name)}"):
        field = _new_field(
            draft, path, spec, table, spec.type if spec.type in FIELD_TYPES else "number"
        )
        _check_settings(spec)
        field.required = spec.required and not field.read_only
        if field.kind.has_options:
            field.options = _options(spec.options)
        elif spec.type == "smart_catalog":
            field.target = draft.table(spec.source_object)
        elif spec.type == "calculation":
            field.formula = clean_text(
                spec.formula or "", what="Its formula", limit=limits.MAX_FORMULA
            )
        draft.broken.remove(field)


def _new_field(
    draft: Draft, path: Path, spec: PlanField | PlanRelation, table: Table, type: str
) -> Field:
    """Add a field to the table, where it counts as broken until the caller has completed it."""
    name = spec.name.strip()
    taken = {field.slug for field in table.fields} | table.reserved_slugs
    slug = new_slug(name, fallback="field", taken=taken)
    field = Field(next(draft.ids), table, name, label_for(name), slug, type)
    field.messaging = (
        table.is_contact and isinstance(spec, PlanField) and defaults.is_messaging(spec)
    )
    if isinstance(known := _adopt(draft, spec.key, field), Field):
        field.messaging |= known.messaging and table.is_contact
    clash = find(table.fields, name)
    table.fields.insert(_place_for(field), field)
    draft.paths[field] = path
    draft.broken.add(field)
    clean_name(name, what="Its name")
    if clash:
        raise Invalid(f"{quoted(table.name)} already has a field or link of that name.")
    field.label = clean_name(spec.label, what="Its label", required=False) or field.label
    field.source_column = _source(spec.source_column, "The name of its column")
    return field


def _adopt(draft: Draft, key: str | None, part: Table | Field) -> Table | Field | None:
    """Give the part the id and slug of the stored one that has its key, and return that one."""
    if key is None:
        return None
    draft.parts[key] = part
    if known := draft.known.get(key):
        part.id, part.slug = known.id, known.slug
    return known


def _source(name: str | None, what: str) -> str:
    """Kept exactly as the file has it."""
    clean_text(name or "", what=what, limit=limits.MAX_DESCRIPTION, required=False)
    return name or ""


def _place_for(field: Field) -> int:
    """Links and later additions go before the messaging fields, which are seldom looked at."""
    fields, place = field.table.fields, len(field.table.fields)
    title = next((each for each in fields if each.type == "text"), None)
    if field.id < 0 and not field.messaging and (field.is_relation or field.table.id > 0):
        while place and fields[place - 1].messaging and fields[place - 1] is not title:
            place -= 1
    return place


def _check_settings(spec: PlanField) -> None:
    if spec.type not in FIELD_TYPES:
        raise Invalid(f"{quoted(spec.type)} is not a type. Use one of {', '.join(FIELD_TYPES)}.")
    if spec.options and not FIELD_TYPES[spec.type].has_options:
        raise Invalid("Only a single or multiple choice field has options.")
    if spec.formula and spec.type != "calculation":
        raise Invalid(f"Only a calculation has a formula, so {quoted(spec.formula)} would not run.")
    if spec.source_object and spec.type != "smart_catalog":
        raise Invalid(f"A field of this type cannot pick from {quoted(spec.source_object)}.")


def _options(given: list[str]) -> list[str]:
    if not given:
        raise Invalid("It needs at least one option.")
    if len(given) > limits.MAX_OPTIONS:
        raise Invalid(f"It has {len(given):,} options; the limit is {limits.MAX_OPTIONS}.")
    options: dict[str, str] = {}
    for option in given:
        if fold(option) in options:
            raise Invalid(f"The option {quoted(option)} is there twice.")
        options[fold(option)] = clean_name(option, what="An option")
    return list(options.values())
