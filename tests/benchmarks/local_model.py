"""Print how fast the local model is. Run this script on an idle machine."""

import os
import statistics
import tempfile
import time
from typing import Annotated

import django
from pydantic import BaseModel, Field

RUNS = 3
ADVICE = "Name the tables that this business needs, briefly and in plain words. " * 20


class Verdict(BaseModel):
    possible: bool


class Ideas(BaseModel):
    ideas: list[Annotated[str, Field(max_length=60)]] = Field(min_length=10, max_length=10)


SCHOOL = "Pupils Teachers Classes Rooms Lessons Marks Fees Trips Meals Books"
EXAMPLES = {Verdict: Verdict(possible=True), Ideas: Ideas(ideas=SCHOOL.split())}


def timed(schema, instruction, text):
    session = registry.open_session(registry.configured())
    examples = [("A school", EXAMPLES[schema])]
    session.ask(schema, instruction=instruction, examples=examples, text=text)
    return session.usage


def report(label, figures):
    middle = statistics.median(figures)
    print(f"{label}: {middle:.1f} (from {min(figures):.1f} to {max(figures):.1f})")


def main():
    started = time.monotonic()
    registry.prepare()
    while (status := registry.status()).phase not in ("ready", "failed"):
        time.sleep(0.05)
    print(f"{status.model}: {status.message} after {time.monotonic() - started:.1f} s")

    timed(Ideas, "Suggest things to keep records of.", "A shop")
    writing = [
        timed(Ideas, "Suggest things to keep records of.", trade)
        for trade in ("A gym", "A vet", "A farm")
    ]
    instructions = [f"Case {run}. {ADVICE}" for run in range(RUNS)]
    new = [timed(Verdict, instruction, "A dental practice") for instruction in instructions]
    seen = [timed(Verdict, instruction, "A bakery") for instruction in instructions]

    report("Writing, tokens a second", [use.output_tokens / use.seconds for use in writing])
    report("Reading, tokens a second", [use.input_tokens / use.seconds for use in new])
    report(f"A new prompt of {new[0].input_tokens} tokens, seconds", [use.seconds for use in new])
    report("The same instruction, after others, seconds", [use.seconds for use in seen])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings", SAYSO_DATA=folder, SAYSO_ENGINE="local"
        )
        django.setup()
        from studio.engines import registry

        try:
            main()
        finally:
            registry.shutdown()
