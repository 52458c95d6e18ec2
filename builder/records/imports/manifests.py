"""The structure that travels with an exported workspace, so that it comes back the same."""

from typing import Self
from uuid import UUID
from zoneinfo import available_timezones

from pydantic import BaseModel, model_validator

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

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not len(self.plan.objects) == len(self.sheets) == len(self.id_headings):
            raise ValueError("Each table needs a sheet.")
        if self.time_zone not in available_timezones():
            raise ValueError("There is no such time zone.")
        return self


def pieces(manifest: Manifest) -> list[str]:
    """Bars keep spaces at the ends, and stop a piece from starting as a formula does."""
    text = manifest.model_dump_json(exclude_defaults=True)
    return [f"|{text[start : start + 10_000]}|" for start in range(0, len(text), 10_000)]


def from_pieces(cells: list[str]) -> str:
    return "".join(cell[1:-1] for cell in cells)
