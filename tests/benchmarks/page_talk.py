"""Whether whole conversations leave the right words on a page, and how quickly.

    python tests/benchmarks/page_talk.py [FILE] [--only NAME] [--show]

Each phrase goes through the real actions, with whichever engine is set up. The conversations are
model-labelled. After a phrase come its checks: `+words` must be on the page and `-words` must not,
`=` means that the words stay as they were, and `?` that they stay and a question is asked.
"""

import argparse
import html
import os
import re
import statistics
import tempfile
import time
import uuid
from collections.abc import Iterator
from pathlib import Path

import django
from django.core.management import call_command


class Inline:
    """Runs each turn as soon as it is admitted."""

    def start(self, task, args, on):
        if task.name.endswith("run_turn"):
            task.apply(args)


def conversations(path: Path) -> Iterator[tuple[str, list[list[str]]]]:
    for block in f"\n{path.read_text()}".split("\n[")[1:]:
        name, *lines = block.strip().splitlines()
        yield name.rstrip("]"), [line.replace("\\n", "\n").split(" | ") for line in lines]


def visible(page) -> str:
    from sketch.html import page_html

    markup = re.sub(r"(?s)<(head|style)\b.*?</\1>", " ", page_html(page))
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).lower().split())


def faults(checks: list[str], before, after) -> list[str]:
    text = visible(after)
    found = [check for check in checks if check[0] == "+" and check[1:].lower() not in text]
    found += [check for check in checks if check[0] == "-" and check[1:].lower() in text]
    if (before.content == after.content) != bool({"=", "?"} & set(checks)):
        found.append("unchanged" if before.content == after.content else "changed")
    if bool(after.live_scope.question) != ("?" in checks):
        found.append("question")
    return found


def show(content) -> None:
    print("   ", " / ".join(filter(None, content.hero.model_dump().values())))
    for section in content.sections:
        print(f"    # {section.title} ({section.kind}) {section.text}")
        for item in section.items:
            print("      -", " | ".join(filter(None, [item.title, item.value, item.text])))


def converse(name: str, lines: list[list[str]], actor, showing: bool) -> Iterator[tuple]:
    """For each phrase: whether it held, whether a model ran, and the seconds that it took."""
    from sketch.access import access_page
    from studio.conversations.admission import admit
    from studio.conversations.designs import create_design
    from studio.conversations.moves import Move

    design, _ = create_design(type="page", prompt="", creation_key=str(uuid.uuid4()), actor=actor)
    for phrase, *checks in lines:
        before, started = access_page(actor, design.pk), time.perf_counter()
        move = Move(action="message", text=phrase)
        turn = admit(design, move, request_id=str(uuid.uuid4()), actor=actor)
        seconds = time.perf_counter() - started
        turn.refresh_from_db()
        found = (
            [turn.error] if turn.error else faults(checks, before, access_page(actor, design.pk))
        )
        if found or showing:
            reply = turn.messages.last().text
            print(f"{'MISS' if found else 'ok'} [{name}] {phrase} {found or ''}\n      > {reply}")
        yield not found, bool(turn.model_calls), seconds
    if showing:
        show(access_page(actor, design.pk).content)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("file", nargs="?", type=Path, default=Path(__file__).with_suffix(".txt"))
    parser.add_argument("--only", default="")
    parser.add_argument("--show", action="store_true")
    chosen = parser.parse_args()

    from django.conf import settings

    from studio.accounts.models import Member, Organisation, User
    from studio.accounts.tenancy import acting_for

    settings.WORK_RUNNER = f"{__name__}.Inline"
    call_command("migrate", verbosity=0)
    organisation = Organisation.objects.create(name="Benchmark")
    user = User.objects.create_user(f"{uuid.uuid4().hex}@example.com")
    actor = Member.objects.create(organisation=organisation, user=user)
    with acting_for(organisation):
        results = [
            result
            for name, lines in conversations(chosen.file)
            if re.search(chosen.only, name)
            for result in converse(name, lines, actor, chosen.show)
        ]
    print(f"{sum(held for held, _, _ in results)} of {len(results)} phrases held")
    for label, by_model in (("by rule", False), ("by model", True)):
        if times := [seconds for _, used, seconds in results if used == by_model]:
            print(f"{len(times)} {label}, median {statistics.median(times) * 1000:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"SAYSO_DATA": folder, "DJANGO_SETTINGS_MODULE": "config.settings"}
        django.setup()
        main()
