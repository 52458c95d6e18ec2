"""The one pass over the files: each sheet is framed, surveyed and kept as batches."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from tempfile import TemporaryFile
from typing import IO

from django.core.files import File
from django.core.files.storage import default_storage
from pydantic import BaseModel

from builder.records.imports import limits
from builder.records.imports.cells.survey import new_column, survey
from builder.records.imports.files.batches import Batch, batches_of
from builder.records.imports.files.encodings import CHUNK, ENCODINGS
from builder.records.imports.files.framing import FOOTER_ROWS, LOOKED_AT, Frame, tidy
from builder.records.imports.files.grids import Grid
from builder.records.imports.files.opening import ZIP_ERRORS, grids_in, manifest_in
from builder.records.imports.manifests import Manifest
from builder.records.imports.sheets import Sheet
from builder.records.limits import MAX_OBJECTS
from studio.errors import Invalid, TooLarge
from studio.text import quoted

HEADER_CHOICES = 12


class Choices(BaseModel):
    """Where the author has overruled how the files were read."""

    encodings: dict[str, str] = {}  # By file.
    header_rows: dict[int, int] = {}  # By sheet.
    kept_footers: list[int] = []


class Surveyor:
    def __init__(self, folder: str, choices: Choices, report: Callable[[int], None]) -> None:
        self.folder, self.choices, self.report = folder, choices, report
        self.sheets: list[Sheet] = []
        self.manifest: Manifest | None = None
        self.rows = self.grids = 0

    def read(self, name: str, stream: IO[bytes], *, alone: bool) -> None:
        before = len(self.sheets)
        try:
            self._refuse_early(name, stream)
            self.manifest = manifest_in(name, stream) if alone else None
            for grid in grids_in(name, stream, self.choices.encodings):
                self._read_grid(grid)
        except (*ZIP_ERRORS, OSError) as error:
            if isinstance(error, OSError) and error.errno:
                raise  # The disk's fault. Damaged bzip2 has no number.
            raise Invalid(f"{quoted(name)} is damaged, or has a password.") from None
        if len(self.sheets) == before:
            raise Invalid(f"{quoted(name)} has no rows.")

    def _refuse_early(self, name: str, stream: IO[bytes]) -> None:
        """Counting rows is far quicker than surveying them, and counting lines quicker still."""
        room = limits.MAX_ROWS - self.rows + LOOKED_AT + FOOTER_ROWS
        stream.seek(0)
        if sum(chunk.count(b"\n") for chunk in iter(partial(stream.read, CHUNK), b"")) > room:
            grids = grids_in(name, stream, self.choices.encodings)
            filled = (row for grid in grids for row in grid.rows if "".join(row[1]).strip())
            if next(islice(filled, room, None), None):
                raise _too_many_rows()

    def _read_grid(self, grid: Grid) -> None:
        index, self.grids = self.grids, self.grids + 1
        manifest = self.manifest if self.manifest and grid.name in self.manifest.sheets else None
        header_row = self.choices.header_rows.get(index, 1 if manifest else None)
        keep_footer = bool(manifest) or index in self.choices.kept_footers
        frame = Frame(grid, header_row, keep_footer=keep_footer)
        if not frame.headings:
            return
        if len(self.sheets) == MAX_OBJECTS:
            raise TooLarge(f"There are more than {MAX_OBJECTS} sheets, which is the limit.")
        sheet = _sheet(index, grid, frame)
        if manifest:
            _mark_as_ours(sheet, grid, manifest)
        with TemporaryFile() as spool:
            for batch in self._counted(batches_of(frame)):
                _take(sheet, frame, batch)
                batch.write(spool)
            sheet.spool = default_storage.save(f"{self.folder}/{sheet.key}", File(spool))
        sheet.has_footer, sheet.notes = frame.has_footer, grid.notes
        self.sheets.append(sheet)

    def _counted(self, batches: Iterator[Batch]) -> Iterator[Batch]:
        for batch in batches:
            self.rows += len(batch.numbers)
            if self.rows > limits.MAX_ROWS:
                raise _too_many_rows()
            self.report(self.rows)
            yield batch


def _too_many_rows() -> TooLarge:
    return TooLarge(f"There are more than {limits.MAX_ROWS:,} rows, which is the limit.")


def _sheet(index: int, grid: Grid, frame: Frame) -> Sheet:
    if grid.encoding:
        encoding = ENCODINGS.get(grid.encoding, grid.encoding)
        grid.notes.append(f"The text is read as {encoding}. Check that its letters look right.")
    return Sheet(
        index=index,
        file=grid.file,
        name=tidy(grid.name) or "Table",
        separator=grid.separator,
        encoding=grid.encoding,
        hidden=grid.hidden,
        header_row=frame.header_row,
        top=[
            (number, tidy(", ".join(filter(None, cells)))[:60])
            for place, (number, cells) in enumerate(frame.top)
            if place < HEADER_CHOICES or number == frame.header_row
        ],
        columns=[new_column(heading) for heading in frame.headings],
    )


def _mark_as_ours(sheet: Sheet, grid: Grid, manifest: Manifest) -> None:
    sheet.exported_from, sheet.time_zone = str(manifest.workspace_id), manifest.time_zone
    place = manifest.sheets.index(grid.name)
    sheet.name, heading = manifest.plan.objects[place].name, manifest.id_headings[place]
    sheet.id_heading = heading if heading in sheet.headings else None


def _take(sheet: Sheet, frame: Frame, batch: Batch) -> None:
    sheet.columns += map(new_column, frame.headings[len(sheet.columns) :])
    sheet.rows += len(batch.numbers)
    sheet.overlong += len(batch.overhangs)
    if batch.overhangs:  # Their cells are out of place, and would spoil the columns' types.
        overlong = dict(batch.overhangs)
        batch = batch.only([n for n in range(len(batch.numbers)) if n not in overlong])
    damaged = "Some characters cannot be read, and appear as \ufffd."
    for column, cells in zip(sheet.columns, batch.columns, strict=True):
        survey(column, cells)
        if not sheet.exact and damaged not in frame.grid.notes and "\ufffd" in "".join(cells):
            frame.grid.notes.append(damaged)
