"""The field types. Plans, forms, the API and storage all read this one registry."""

from builder.records.fields import choices, links, numbers, texts, times
from builder.records.fields.base import FieldType

__all__ = ["ALL_TYPES", "FIELD_TYPES", "RELATION_TYPES", "FieldType"]

FIELD_TYPES: dict[str, FieldType] = {
    kind.key: kind
    for kind in (
        texts.Text(),
        texts.LongText(),
        numbers.Number(),
        numbers.Currency(),
        numbers.Percent(),
        times.Date(),
        times.DateTime(),
        choices.Checkbox(),
        choices.Select(),
        choices.MultiSelect(),
        texts.Email(),
        texts.Phone(),
        texts.Url(),
        numbers.Rating(),
        links.File(),
        numbers.SerialNumber(),
        links.SmartCatalog(),
        numbers.Calculation(),
    )
}

# Once built, a relation is a field of the table that it starts from.
RELATION_TYPES: dict[str, FieldType] = {
    kind.key: kind for kind in (links.BelongsTo(), links.HasMany())
}

ALL_TYPES = FIELD_TYPES | RELATION_TYPES
