"""Running totals for records with many links, so that one more does not mean reading them all.

They are only a short cut: one that is dropped is counted again when it is next needed.
"""

from collections.abc import Collection
from decimal import Decimal
from typing import Any

from builder.records.formulas.gathers import Gather, Tally
from builder.records.models import KeptTally
from builder.records.region import Region
from builder.records.schema import Field

WORTH_KEEPING = 200  # Linked records.


def load(field: Field, ids: Collection[int], region: Region) -> dict[int, list[Tally]]:
    """For each record that has them, one tally for each of the formula's roll-ups."""
    rows = KeptTally.objects.filter(
        field_id=field.id, record_id__in=ids, basis=_basis(field, region)
    )
    return {
        id: [_tally(gather, state) for gather, state in zip(_gathers(field), states, strict=True)]
        for id, states in rows.values_list("record_id", "states")
    }


def keep(field: Field, tallies: dict[int, list[Tally]], region: Region) -> None:
    rows = [
        KeptTally(
            organisation_id=field.table.schema.organisation_id,
            field_id=field.id,
            record_id=id,
            basis=_basis(field, region),
            states=[_state(tally) for tally in each],
        )
        for id, each in tallies.items()
    ]
    KeptTally.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["field", "record_id"],
        update_fields=["basis", "states"],
    )


def drop(field: Field, ids: Collection[int]) -> None:
    KeptTally.objects.filter(field_id=field.id, record_id__in=ids).delete()


def _gathers(field: Field) -> tuple[Gather, ...]:
    assert field.compiled
    return field.compiled.gathers


def _basis(field: Field, region: Region) -> str:
    """Everything but the records that a tally depends on."""
    gathers = _gathers(field)
    day = region.today() if any(gather.uses_today for gather in gathers) else ""
    hidden = [gather.route.far.hidden_imports for gather in gathers]
    return f"{field.formula} {region} {day} {hidden}"


def _state(tally: Tally) -> list[Any]:
    best = str(tally.best) if tally.how in ("min", "max") and tally.best is not None else None
    return [tally.count, str(tally.total), best, tally.listed]


def _tally(gather: Gather, state: list[Any]) -> Tally:
    count, total, best, listed = state
    pairs = [(id, text) for id, text in listed]
    return Tally(gather.how, count, Decimal(total), best and Decimal(best), pairs)
