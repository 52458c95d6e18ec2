"""Takes each brief to a built business with the configured engine, and visits it.

    python -m tests.benchmarks.business_briefs [--show] [ID ...]

The expectations are model-labelled. Every question is answered with "I'm not sure yet".
"""

import argparse
import html
import json
import os
import re
import statistics
import tempfile
import time
import uuid
from collections import defaultdict
from pathlib import Path
from urllib.parse import urlsplit

import django

TYPED = {"email": "ida@example.com", "tel": "+12025550143", "date": "2030-03-01", "number": "2"}
CHAT = [
    "Could someone get back to me about next month? I'm Omar Reyes, omar@example.com, "
    "+12025550188.",
    "Yes please.",
    "Yes.",
]


def words_on(page):
    page = re.sub(r"(?s)<(head|style)\b.*?</\1>", " ", page)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


def send_form(visitor, page):
    sent = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page))
    for tag in re.findall(r'<(?:input|textarea)[^>]* name="p\w{8}"[^>]*>', page):
        kind = re.search(r'type="([\w-]+)"', tag)
        sent[re.search(r'name="(\w+)"', tag)[1]] = TYPED.get(kind and kind[1], "Ida Lindqvist")
    visitor.post(re.search(r'action="([^"#]+)', page)[1], sent)


def marks_for(case, api, visitor, show):
    from tests.conversations.helpers import Talk, work

    talk = Talk(api, "business", case["brief"])
    work()
    while (gate := talk.design["gate"]) and gate["type"] == "questions":
        print("  asks:", [question["label"] for question in gate["questions"]])
        talk.unsure()
    if gate is None:
        return {"built": False}
    reply, design = talk.reply, talk.decide("confirm")
    if design["turn"]["status"] != "done":
        return {"built": False}
    workspace = api.get(f"/api/v1/workspaces/{design['workspace_id']}").json()
    tables = f"/api/v1/workspaces/{workspace['id']}/objects"

    def holding(word):
        counts = {
            table["name"]: api.get(f"{tables}/{table['slug']}/records?search={word}").json()[
                "count"
            ]
            for table in workspace["objects"]
        }
        return any(count and case["table"] in name for name, count in counts.items())

    wanted = (case.get("page", True), case.get("agent", True))
    marks = {"built": (bool(design["page_url"]), bool(design["agent_id"])) == wanted}
    public = []
    if design["page_url"]:
        page = visitor.get(urlsplit(design["page_url"]).path).text
        public.append(words_on(page))
        send_form(visitor, page)
        marks["form"] = holding("Lindqvist") and all(a in public[0] for a in case.get("asks", []))
    if design["agent_id"]:
        agent = gate["agent"]
        public.append(" ".join([agent["capabilities"]["greeting"], *agent["facts"]]))
        chats = f"/api/v1/agents/{design['agent_id']}/conversations"
        chat = f"{chats}/{api.post(chats, {'live': True}).json()['id']}/messages"
        for line in CHAT:
            if not holding("Reyes"):
                answer = api.post(chat, {"message": line}).json().get("reply")
                print(*(["  says:", answer] if show else []), end="\n" * show)
        marks["chat"] = holding("Reyes")
        if "rules" in case:
            marks["rules"] = all(rule in " ".join(agent["rules"]) for rule in case["rules"])
    marks["name"] = all(case["name"] in text for text in public)
    marks["facts"] = all(f.lower() in text.lower() for text in public for f in case["facts"])
    marks["private"] = not any(
        p.lower() in text.lower() for text in public for p in case["private"]
    )
    if show:
        print(" ", [table["name"] for table in workspace["objects"]], reply, *public, sep="\n  ")
    return marks


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*")
    parser.add_argument("--show", action="store_true")
    asked = parser.parse_args()
    os.environ.setdefault("SAYSO_DATA", tempfile.mkdtemp(prefix="sayso-benchmark-"))
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    from django.conf import settings
    from django.core.management import call_command
    from rest_framework.test import APIClient

    from studio.accounts.models import Organisation, Role
    from studio.accounts.tenancy import acting_for
    from studio.accounts.tokens import issue_token
    from studio.conversations.models import Turn
    from studio.engines import registry
    from tests.conftest import seat

    settings.WORK_RUNNER = "tests.conversations.helpers.IdleRunner"
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "testserver"]
    call_command("migrate", verbosity=0)
    lines = Path(__file__).with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()
    scores, costs = defaultdict(list), defaultdict(list)
    for case in map(json.loads, lines):
        if asked.ids and case["id"] not in asked.ids:
            continue
        print(case["id"], flush=True)
        with acting_for(organisation := Organisation.objects.create(name=case["id"])):
            member = seat(organisation, f"{uuid.uuid4().hex}@example.com", Role.OWNER)
            api, started = APIClient(), time.monotonic()
            api.default_format = "json"
            api.credentials(HTTP_AUTHORIZATION=f"Bearer {issue_token(member, 'benchmark')}")
            for name, held in marks_for(case, api, django.test.Client(), asked.show).items():
                scores[name].append(held)
                print(*([] if held else ["  MISS", name]), end="" if held else "\n", flush=True)
            costs["seconds"].append(time.monotonic() - started)
            for cost in ("model_calls", "input_tokens", "output_tokens"):
                costs[cost].append(sum(Turn.objects.values_list(cost, flat=True)))
    print(", ".join(f"{name} {sum(marks)}/{len(marks)}" for name, marks in scores.items()))
    print("Medians:", {name: round(statistics.median(each)) for name, each in costs.items()})
    registry.shutdown()


if __name__ == "__main__":
    main()
