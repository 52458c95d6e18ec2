"""Other ways of saying what the author wrote, from wordings.toml. A small model lacks them."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

from builder.agents.planning.reading.jobs import CHANGING, kind_of
from builder.agents.runtime.dialogue import meaning
from studio.engines import embeddings

ENTRIES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
SAME_WORK = 0.6
SAME_CONDITION = 0.5


def of_procedure(name: str) -> list[str]:
    """Only the nearest entry: booking and cancelling an appointment are much alike."""
    if not embeddings.available():
        return []
    entries = ENTRIES["procedure"]
    if kind_of(name) == "check":  # Checking an appointment is like booking one in all but its verb.
        entries = [one for one in entries if not set(map(kind_of, one["about"])) & {*CHANGING}]
    scored = [(meaning.best([name], one["about"]), one["said"]) for one in entries]
    score, said = max(scored)
    return list(said) if score >= SAME_WORK else []


def of_condition(subject: str) -> list[str]:
    entries = ENTRIES["condition"] if embeddings.available() else []
    alike = [one for one in entries if meaning.best([subject], one["about"]) >= SAME_CONDITION]
    return [said for one in alike for said in one["said"]]


@lru_cache(maxsize=4096)
def of_fact(fact: str) -> tuple[str, ...]:
    fitting = [one for one in ENTRIES["fact"] if re.search(one["has"], fact, re.IGNORECASE)]
    return tuple(said for one in fitting for said in one["said"])
