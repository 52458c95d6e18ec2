"""The page as a kind of design: every message is a phrase, and every phrase a turn."""

from collections.abc import Callable
from typing import Any

from django.urls import reverse

from sketch import tasks, turns
from sketch.access import page_of
from sketch.scope import Scope
from sketch.serializers import page_json
from sketch.starting import PAGE, start_blank
from studio import work
from studio.accounts.models import Member
from studio.conversations.kinds import DesignKind
from studio.conversations.models import Design, Gate
from studio.conversations.moves import Move
from studio.conversations.run import Run
from studio.errors import Invalid
from studio.text import quoted


class PageKind(DesignKind):
    type = PAGE
    agent = "live_sketch"
    label = "Page"
    summary = "A web page that takes shape while you talk"
    icon = "globe"
    templates = "sketch/design"
    canvas = "sketch/design/_canvas.html"
    composer_tools = "studio/voice/_controls.html"
    hint = "Say what the page is for, or start blank and talk it through"
    starts_blank = True
    queues_messages = True
    order = 20
    fits = (
        "A website for my bakery, with our opening hours and prices.",
        "Make a landing page for a new product.",
        "I need a simple web page where people can read about my services.",
        "A one-page site for our wedding, with the date and the venue.",
        "An online portfolio that shows my photos and how to reach me.",
        "A homepage for our club, so that people find us on the web.",
        "Put our menu online on a page.",
        "A site to advertise my classes to visitors.",
        "An online flyer or invitation page for an event.",
        "We have no website yet, and want a nice-looking page.",
    )
    examples = (
        ("Café", "A page for my café. We’re open Tuesday to Sunday, 8am to 4pm."),
        ("Guitar lessons", "I teach guitar in Leeds and need a website. A lesson is £28."),
        ("Village fair", "Make a page for our summer fair on the village green."),
    )

    def set_up(self, design: Design) -> None:
        start_blank(design)
        tasks.warm_router()
        work.enqueue(tasks.warm_model, on="turns")

    def admit(self, design: Design, move: Move, gate: Gate | None) -> str:
        if move.action != "message":
            raise Invalid(f"A page design has no intent {quoted(move.name)}. Send a message.")
        return move.text

    def quick_work(self, design: Design, move: Move) -> Callable[[Run], None] | None:
        return turns.without_model(design, move.text)

    def run(self, run: Run) -> None:
        turns.take_turn(run)

    def describe(self, design: Design) -> dict[str, Any]:
        return page_json(page_of(design))

    def result_path(self, design: Design) -> str | None:
        return None if page_of(design).content.is_blank else reverse("design", args=[design.pk])

    def page_context(self, design: Design, gate: Gate | None, actor: Member) -> dict[str, Any]:
        page = page_of(design)
        scope = page.live_scope
        placeholder = "Say what to add or change" if scope.goal else "What is the page for?"
        return {
            "page": page,
            "version": page.current,
            "content": page.content,
            "style": page.style,
            "scope": scope,
            "question": scope.question.text if scope.question else None,
            "held": page.held,
            "can_undo": page.can_undo,
            "can_redo": page.can_redo,
            "placeholder": "Yes or no?" if _asks_yes_or_no(scope) else placeholder,
        }

    def standing(self, design: Design, gate_type: str | None) -> tuple[str, str]:
        scope = page_of(design).live_scope
        if scope.question:
            return "Question for you", "amber"
        return ("Draft", "blue") if scope.goal else ("Not started", "grey")


def _asks_yes_or_no(scope: Scope) -> bool:
    return scope.question is not None and scope.question.kind != "clarify"
