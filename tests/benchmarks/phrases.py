"""Scores and times the router on the model-labelled phrases in phrases*.jsonl.

    SAYSO_ENGINE=local python tests/benchmarks/phrases.py [FILE ...]

SAYSO_ENGINE=none scores the rules without the embedding model. A line holds a conversation
(pairs of what is expected and what is said), an answer to a question, or a hesitation.
"""

import json
import os
import statistics
import sys
import time
from collections import defaultdict
from pathlib import Path

from sketch import routing
from sketch.look import Style, apply
from sketch.routing import Answer, Ask, Audience, Goal, Look, Park, Think
from sketch.routing.questions import unpark
from sketch.scope import Parked, Scope

IDEA = Parked(subject="gift cards")
ASKED = Scope(goal="my flower shop", parked=[IDEA], question=unpark(IDEA, "").question)

marks = defaultdict(list)
seconds = []


def route(text, scope):
    started = time.perf_counter()
    steps = routing.route(text, scope)
    seconds.append(time.perf_counter() - started)
    return steps


def mark(group, right, expected, text, steps):
    marks[group].append(right)
    if not right:
        print(f"  {group}: expected {expected}: {text}\n      {str(steps)[:200]}")


def name(step):
    return step.verdict if isinstance(step, Answer) else type(step).__name__.lower()


def detail(step):
    """What a case may look for after its colon: a quotation, or the reply to a look."""
    if isinstance(step, Look):
        return apply(Style(darkness=1, layout="banner", motif="grid"), step.wishes)[1]
    if isinstance(step, Ask):
        return step.question.subject
    fields = ("subject", "goal", "audience", "text")
    return next((getattr(step, field) for field in fields if hasattr(step, field)), "")


def follow(scope, step):
    asked, scope.question = scope.question, None
    match step:
        case Think() | Answer("unsure"):
            scope.question = asked
        case Answer("yes"):
            scope.parked = [idea for idea in scope.parked if idea.subject != asked.subject]
            scope.goal = asked.subject if asked.kind == "new_goal" else scope.goal
        case Goal(goal):
            scope.goal = goal
        case Park(subject):
            scope.parked.append(Parked(subject=subject))
        case Ask(question):
            scope.question = question


def converse(phrases):
    scope = Scope()
    for expected, text in phrases:
        kinds, _, wanted = expected.partition(":")
        steps = route(text, scope)
        names = {name(step).replace("unsure", "think") for step in steps}
        if any(isinstance(step, Goal) for step in steps) and "audience" not in kinds:
            names.discard(Audience.__name__.lower())
        details = " ".join(detail(step) for step in steps).lower()
        mark("phrases", names == set(kinds.split("+")) and wanted in details, expected, text, steps)
        for step in steps:
            follow(scope, step)


def hesitate(text):
    steps = route(text, Scope(goal=ASKED.goal))
    mark("thinking", steps == [Think()], "think", text, steps)
    steps = route(text, ASKED)
    mark("question stays open", steps in ([Think()], [Answer("unsure")]), "think", text, steps)


def answer(label, text):
    steps = route(text, ASKED)
    names = {name(step) for step in steps}
    unchanged = names <= {"no", "unsure", "think", "park", "ask"}
    right = {"yes": "yes" in names, "no": unchanged and "no" in names, "unsure": unchanged}
    mark("answers", right[label], label, text, steps)
    if label != "yes":
        mark("no false yes", unchanged, label, text, steps)


def main():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    routing.warm()
    for path in map(Path, sys.argv[1:] or sorted(Path(__file__).parent.glob("phrases*.jsonl"))):
        marks.clear()
        for case in map(json.loads, path.read_text("utf-8").splitlines()):
            if "conversation" in case:
                converse(case["conversation"])
            elif "answer" in case:
                answer(case["label"], case["answer"])
            else:
                hesitate(case["hesitation"])
        print(path.name, *(f"{group} {sum(m)}/{len(m)};" for group, m in marks.items()))
    print(
        f"median {statistics.median(seconds) * 1000:.1f} ms, slowest {max(seconds) * 1000:.0f} ms"
    )


if __name__ == "__main__":
    main()
