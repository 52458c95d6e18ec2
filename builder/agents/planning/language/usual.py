"""What a phrase means, by the nearest of the usual jobs in usual.toml."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, cast

from builder.agents.planning.asks.jobs import Kind
from studio.engines import embeddings

if TYPE_CHECKING:
    import numpy as np

ALIKE = 0.5
CLOSE = 0.6
SAME = 0.75


@dataclass(frozen=True)
class Usual:
    name: str
    kind: Kind
    record: str  # "public" if it concerns nothing that a customer already has.


USUAL = [
    Usual(name, cast(Kind, kind), record)
    for kind, records in tomllib.loads(
        Path(__file__).with_suffix(".toml").read_text("utf-8")
    ).items()
    for record, names in records.items()
    for name in names.split(", ")
]
VERBS = {one.name.split()[0] for one in USUAL if one.kind != "answer"} | {"swap", "take"}


def usual_for(phrase: str, least: float = ALIKE) -> Usual | None:
    """None if nothing is near, or matching by meaning is not available."""
    if not phrase or not embeddings.available():
        return None
    usual, likeness = _nearest(phrase.lower())
    return usual if likeness >= least else None


def as_order(phrase: str) -> str:
    """“Freezing a membership” becomes “freeze a membership”."""
    verb, _, rest = phrase.partition(" ")
    has_object = rest.startswith(("a ", "an ", "the ", "their "))
    root = re.sub(r"ing$|e?s$", "", verb.lower())
    plain = VERBS & {root, f"{root}e", root[:-1]} if has_object and root != verb.lower() else None
    return f"{max(plain, key=len)} {rest}" if plain else phrase


@lru_cache(maxsize=1024)
def _nearest(phrase: str) -> tuple[Usual, float]:
    scores = _vectors() @ embeddings.embed([phrase])[0]
    return USUAL[int(scores.argmax())], float(scores.max())


@cache
def _vectors() -> "np.ndarray":
    return embeddings.embed([one.name for one in USUAL])
