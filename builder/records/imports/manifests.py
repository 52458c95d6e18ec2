"""The structure that travels with an exported workspace, so that it comes back the same."""

from uuid import UUID
from zoneinfo import available_timezones

from pydantic import BaseModel, field_validator

from builder.records.plan import Plan

FILE = "sayso.json"  # In a zip.
SHEET = "_sayso"  # In a workbook, hidden, in pieces that fit a cell.
RECORD_ID = "Record ID"


class Manifest(BaseModel):
    workspace_id: UUID
    time_zone: str
    plan: Plan
    # For each of the plan's tables:
    sheets: list[str]
    id_headings: list[str]

    @field_validator("time_zone")
    @classmethod
    def _is_known(cls, name: str) -> str:
        if name not in available_timezones():
            raise ValueError("There is no such time zone.")
        return name


def pieces(manifest: Manifest) -> list[str]:
    """Bars keep spaces at the ends, and stop a piece from starting as a formula does."""
    text = manifest.model_dump_json(exclude_defaults=True)
    return [f"|{text[start : start + 10_000]}|" for start in range(0, len(text), 10_000)]


def from_pieces(cells: list[str]) -> str:
    return "".join(cell[1:-1] for cell in cells)
