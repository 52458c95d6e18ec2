"""What stands under a formula's input: a preview, a way to pick a roll-up, and the functions."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.records import workspaces
from builder.records.answers.pickers import Pickers, route_label
from builder.records.formulas import picking
from builder.records.formulas.preview import preview
from builder.records.formulas.routes import Route, routes_of
from builder.records.region import Region
from builder.records.schema import Table
from builder.records.views.places import table_url
from studio.errors import Invalid
from studio.pages import MemberRequest, member_required


def roll_up_context(table: Table, given: Mapping[str, str]) -> dict[str, Any]:
    routes = sorted(routes_of(table), key=lambda route: not route.incoming)
    if not routes:
        return {}
    form, formula, problem = Pickers(given), "", ""
    choices = [(str(place), route_label(route)) for place, route in enumerate(routes)]
    try:
        formula = _picked_formula(form, routes[int(form.pick("from_link", "From", choices))])
    except Invalid as refusal:
        problem = refusal.message
    url = table_url(table, "formula-roll-up")
    return {"picks": form.controls, "picked": formula, "problem": problem, "redraw_url": url}


def _picked_formula(form: Pickers, route: Route) -> str:
    if not route.to_many:
        field = form.pick_field("from_field", "Look up", picking.fields_for(route, ""))
        return picking.roll_up(route, "", field)
    hows = [(how, label) for how, label in picking.HOWS.items() if picking.fields_for(route, how)]
    how, field, where = form.pick("from_how", "How", hows), None, ""
    if how != "count":
        field = form.pick_field("from_field", "Field", picking.fields_for(route, how))
    tested = [each for each in route.far.columns if each is not route.link]
    if test := form.pick_field("if_field", "Only those whose", tested, none="(all of them)"):
        where = picking.condition(route, test, *form.pick_test(test))
    return picking.roll_up(route, how, field, where)


@require_safe
@member_required
def roll_up(request: MemberRequest, workspace_id: UUID, slug: str) -> HttpResponse:
    table = workspaces.access_table(request.member, workspace_id, slug)
    return render(request, "answers/_roll_up.html", roll_up_context(table, request.GET.dict()))


@require_safe
@member_required
def show_preview(request: MemberRequest, workspace_id: UUID, slug: str) -> HttpResponse:
    table = workspaces.access_table(request.member, workspace_id, slug)
    context: dict[str, Any] = {}
    if formula := request.GET.get("formula", "").strip():
        try:
            context["preview"] = preview(table, formula, Region.of(request.member.organisation))
        except Invalid as refusal:
            context["problem"] = refusal.message
    return render(request, "answers/_preview.html", context)
