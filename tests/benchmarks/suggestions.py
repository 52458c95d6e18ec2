"""How often the right starter is suggested for a goal, and how quickly.

    python tests/benchmarks/suggestions.py [--misses]

SAYSO_ENGINE=none measures words alone. Otherwise the embedding model must have been downloaded.
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import django
from django.core.management import call_command


@dataclass
class Goal:
    style: str
    held_out: bool
    suitable: set[str]
    text: str


def goals() -> Iterator[Goal]:
    for section in Path(__file__).with_name("goals.txt").read_text().split("\n[")[1:]:
        heading, *lines = section.strip().splitlines()
        for number, line in enumerate(lines):
            slugs, text = line.split(" | ")
            yield Goal(heading.rstrip("]"), number % 2 == 1, set(slugs.split()) - {"-"}, text)


def measure(title: str, chosen: list[Goal]) -> None:
    from builder.workspaces.sharing.examples import nearest_examples

    first = listed = near = wrongly_near = 0
    seconds = []
    for goal in chosen:
        started = time.perf_counter()
        found = nearest_examples(goal.text)
        seconds.append(time.perf_counter() - started)
        right = found[0].slug in goal.suitable
        first += right
        listed += any(example.slug in goal.suitable for example in found)
        near += right and found[0].near
        wrongly_near += found[0].near and not right
        if "--misses" in sys.argv and (right, found[0].near) != (bool(goal.suitable),) * 2:
            print(f"    {goal.text[:60]}: {[(e.slug, round(e.score, 2)) for e in found]}")
    print(
        f"{title:<20} goals {len(chosen):>3}   first {first:>3}   in three {listed:>3}   "
        f"first and near {near:>3}   wrongly near {wrongly_near:>2}   "
        f"median {statistics.median(seconds) * 1000:.0f} ms"
    )


def main() -> None:
    call_command("migrate", verbosity=0)
    from catalog.ranking.index import current_index

    started = time.perf_counter()
    index = current_index()
    how = "words and meaning" if index.by_meaning else "words alone"
    print(f"{len(index.entries)} templates indexed by {how}: {time.perf_counter() - started:.1f} s")
    every = list(goals())
    for style in dict.fromkeys(goal.style for goal in every):
        measure(style, [goal for goal in every if goal.style == style])
    held_out = [goal for goal in every if goal.held_out]
    measure("held out, related", [goal for goal in held_out if goal.suitable])
    measure("held out, unrelated", [goal for goal in held_out if not goal.suitable])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"SAYSO_DATA": folder, "DJANGO_SETTINGS_MODULE": "config.settings"}
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        main()
