"""Turns and engines, for super-admins. What people wrote in their conversations is not shown."""

from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.db.models import Avg, Count, F, Q, QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.text import Truncator
from django.views.decorators.http import require_POST

from studio.admin.base import ReadOnlyAdmin, address_of, link_to, short_time
from studio.conversations.endings import stop_turn
from studio.conversations.models import LIVE, Status, Turn
from studio.engines import embeddings, registry

USAGE_DAYS = 30
BUSIEST = 20


@admin.register(Turn)
class TurnAdmin(ReadOnlyAdmin):
    list_display = ["when", "outcome", "author", "tokens", "took"]
    list_filter = ["status", "engine", "design__type", "created_at"]
    list_select_related = ["design__creator"]
    search_fields = ["design__creator__email", "organisation__name", "error", "id", "design__id"]
    search_help_text = "By email, organisation or error, or by the id in a design's address."
    ordering = ["-created_at"]
    actions = ["stop"]
    fieldsets = [
        (None, {"fields": ["status", "error", "attempts", "queue"]}),
        ("Whose", {"fields": ["author", "organisation", "design_key", "number"]}),
        ("Model", {"fields": ["engine", "models", "model_calls", "input_tokens", "output_tokens"]}),
        ("Time", {"fields": ["created_at", "started_at", "ended_at", "took", "in_the_model"]}),
    ]

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("engines/", guarded(self.engines), name="engines"),
            path("engines/prepare/", guarded(self.prepare_engine), name="prepare-engine"),
            path("<uuid:turn_id>/stop/", guarded(self.stop_one), name="stop-turn"),
            *super().get_urls(),
        ]

    def extra_pages(self) -> list[tuple[str, str]]:
        return [("Engines", reverse("admin:engines"))]

    def engines(self, request: HttpRequest) -> HttpResponse:
        recent = Turn.objects.filter(created_at__gte=timezone.now() - timedelta(days=USAGE_DAYS))
        return self.page(
            request,
            "admin/conversations/engines.html",
            "Engines",
            status=registry.status(),
            choice=registry.configured(),
            by_meaning=embeddings.available(),
            live=Turn.objects.filter(status__in=LIVE).count(),
            days=USAGE_DAYS,
            by_engine=_usage(recent, "engine"),
            by_organisation=_usage(recent, "organisation__name", "organisation")[:BUSIEST],
        )

    @method_decorator(require_POST)
    def prepare_engine(self, request: HttpRequest) -> HttpResponse:
        registry.prepare()
        self.message_user(request, "The model is being prepared. Reload to see how far it is.")
        return redirect("admin:engines")

    @method_decorator(require_POST)
    def stop_one(self, request: HttpRequest, turn_id: str) -> HttpResponse:
        turn = get_object_or_404(Turn, pk=turn_id)
        self.stop(request, Turn.objects.filter(pk=turn.pk))
        return redirect(address_of(turn))

    @admin.action(description="Stop the selected turns")
    def stop(self, request: HttpRequest, turns: QuerySet[Turn]) -> None:
        live = list(turns.filter(status__in=LIVE))
        for turn in live:
            stop_turn(turn)
            self.log_change(request, turn, "Stopped.")
        if live:
            self.message_user(request, f"Stopped: {len(live)}. Their authors can retry them.")
        else:
            self.message_user(request, "Nothing was stopped: it had already ended.", "warning")

    @admin.display(ordering="design__creator__email")
    def author(self, turn: Turn) -> str:
        return link_to(turn.design.creator)

    @admin.display(description="Design")
    def design_key(self, turn: Turn) -> str:
        return f"{turn.design.type}, {turn.design_id}"

    def models(self, turn: Turn) -> str:
        pinned = turn.design.engine
        return f"{pinned.get('strong')} (strong), {pinned.get('fast')} (fast)"

    @admin.display(ordering=F("input_tokens") + F("output_tokens"))
    def tokens(self, turn: Turn) -> str:
        return f"{turn.input_tokens:,} in, {turn.output_tokens:,} out"

    @admin.display(ordering=F("ended_at") - F("started_at"))
    def took(self, turn: Turn) -> str | None:
        return None if turn.seconds is None else f"{turn.seconds:.1f} s"

    def in_the_model(self, turn: Turn) -> str:
        return f"{turn.model_seconds:.1f} s"

    @admin.display(ordering="created_at")
    def when(self, turn: Turn) -> str:
        return short_time(turn.created_at)

    @admin.display(description="Status", ordering="status")
    def outcome(self, turn: Turn) -> str:
        status = turn.get_status_display()
        return f"{status}: {Truncator(turn.error).chars(80)}" if turn.error else status


def _usage(turns: QuerySet[Turn], name: str, *also: str) -> QuerySet[Turn, dict[str, Any]]:
    totals = turns.values(*also, name=F(name)).annotate(
        turns=Count("pk"),
        failed=Count("pk", filter=Q(status__in=[Status.FAILED, Status.INTERRUPTED])),
        calls=Sum("model_calls"),
        tokens_in=Sum("input_tokens"),
        tokens_out=Sum("output_tokens"),
        mean_seconds=Avg("model_seconds"),
    )
    return totals.order_by("-tokens_out", "name")
