"""A workspace's home page: its tiles with their answers, and arranging them."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace

from django.core.cache import cache
from django.db import transaction

from builder.records.answers.figures import Condition, Figures, Point, figures
from builder.records.answers.models import Home
from builder.records.answers.suggesting import suggested
from builder.records.answers.tiles import Question, Tile
from builder.records.loading import schemas_of
from builder.records.models import Revision, Workspace
from builder.records.names import clean_name
from builder.records.region import Region
from builder.records.views.places import record_url, table_url
from builder.records.workspaces import lock_workspace
from studio.accounts.models import Member
from studio.errors import Conflict, Invalid, NotFound

MAX_TILES = 24
KEPT_SECONDS = 24 * 3600


@dataclass
class Answer:
    tile: Tile
    question: Question | None = None
    figures: Figures | None = None
    problem: str = ""  # Why there is no answer, such as a field that was removed.

    @property
    def title(self) -> str:
        return self.question.title if self.question else self.tile.title or "A tile needs attention"

    @property
    def url(self) -> str:
        return self._rows(self.figures.conditions) if self.figures else ""

    def url_of(self, point: Point) -> str:
        assert self.question
        if point.record_id:
            return record_url(self.question.table, point.record_id)
        return self._rows(point.conditions)

    def _rows(self, conditions: list[Condition]) -> str:
        assert self.question
        assert self.figures
        return rows_url(self.question, conditions, self.figures.sort)


def rows_url(question: Question, conditions: list[Condition], sort: str) -> str:
    """With the view's own conditions, so that the rows are exactly those that were counted."""
    entries = [*conditions]
    for group in question.query.groups:
        if (
            question.view
            and group.get("match") == "any"
            and any("field" not in c for c in group["conditions"])
        ):
            return table_url(question.table, view=question.view.id)  # Groups nest no deeper.
        entries += [dict(group)] if group.get("match") == "any" else group["conditions"]
    where = json.dumps({"match": "all", "conditions": entries}, separators=(",", ":"))
    asked = {"where": where, "sort": sort}
    return table_url(question.table, **{name: value for name, value in asked.items() if value})


def tiles_of(workspace: Workspace) -> list[Tile]:
    """For a workspace that was just fetched."""
    home = Home.objects.filter(workspace=workspace).first()
    return [Tile(**tile) for tile in home.tiles] if home else suggested(schemas_of([workspace])[0])


def is_arranged(workspace: Workspace) -> bool:
    return Home.objects.filter(workspace=workspace).exists()


def answers(workspace: Workspace, tiles: list[Tile], *, actor: Member) -> list[Answer]:
    """Each is worked out again only once the records that it reads have changed."""
    [schema], region = schemas_of([workspace]), Region.of(actor.organisation)
    revisions = Revision.objects.filter(table_id__in=[table.id for table in schema.tables])
    numbers = dict(revisions.values_list("table_id", "number"))
    found = []
    for tile in tiles:
        try:
            question = tile.question(schema)
            read = [question.table, *(link.linked for link in question.table.links)]
            basis = workspace.schema_version, tile, region, region.today()
            state = repr((basis, [numbers.get(table.id) for table in read]))
            key = f"tile:{hashlib.sha256(state.encode()).hexdigest()}"
            if (result := cache.get(key)) is None:
                cache.set(key, result := figures(question, region), KEPT_SECONDS)
            found.append(Answer(tile, question, result))
        except Invalid as refusal:
            found.append(Answer(tile, problem=refusal.message))
    return found


def add_tile(workspace: Workspace, tile: Tile, *, actor: Member) -> Tile:
    tile = replace(tile, title=clean_name(tile.title, what="The title", required=False))
    with _arranging(workspace, actor) as (current, tiles):
        tile.question(schemas_of([current])[0])
        if tile in tiles:
            raise Conflict("The home page has that tile already.")
        if len(tiles) >= MAX_TILES:
            raise Invalid(f"A home page holds at most {MAX_TILES} tiles. Remove one first.")
        # A figure joins the other figures, at the top.
        figures_end = next((i for i, t in enumerate(tiles) if t.kind != "number"), len(tiles))
        tiles.insert(figures_end if tile.kind == "number" else len(tiles), tile)
    return tile


def move_tile(workspace: Workspace, id: str, position: int, *, actor: Member) -> None:
    with _arranging(workspace, actor) as (_, tiles):
        tile = tiles.pop(_place(tiles, id))
        tiles.insert(min(max(position, 0), len(tiles)), tile)


def remove_tile(workspace: Workspace, id: str, *, actor: Member) -> None:
    with _arranging(workspace, actor) as (_, tiles):
        del tiles[_place(tiles, id)]


@transaction.atomic
def reset(workspace: Workspace, *, actor: Member) -> None:
    Home.objects.filter(workspace=lock_workspace(actor, workspace.pk)).delete()


@contextmanager
def _arranging(workspace: Workspace, actor: Member) -> Iterator[tuple[Workspace, list[Tile]]]:
    with transaction.atomic():
        current = lock_workspace(actor, workspace.pk)
        tiles = tiles_of(current)
        yield current, tiles
        Home.objects.update_or_create(
            workspace=current, defaults={"tiles": [asdict(tile) for tile in tiles]}
        )


def _place(tiles: list[Tile], id: str) -> int:
    for place, tile in enumerate(tiles):
        if tile.id == id:
            return place
    raise NotFound("The home page has no such tile.")
