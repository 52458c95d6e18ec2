"""Drawing a form, saving it, and drawing it again with all that was typed if it is refused."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render

from builder.agents.difference import differences
from builder.agents.editor.forms.errors import validated
from builder.agents.editor.forms.nesting import Group
from builder.agents.editor.saving import Clash
from builder.agents.editor.views.frame import whole_number
from builder.agents.shapes.base import Shape
from studio.errors import Conflict, Invalid
from studio.pages import MemberRequest, go_to


@dataclass
class Editing:
    layout: Group
    shape: type[Shape]
    values: dict[str, Any]
    revision: int
    save: Callable[[Any, int], object]  # Takes the shape, and the revision that was seen.
    then: str

    def respond(
        self, request: MemberRequest, template: str, context: dict[str, Any]
    ) -> HttpResponse:
        form = self.layout.bind(self.values, "")
        context = context | {"form": form, "revision": self.revision, "back": self.then}
        if request.method != "POST":
            return render(request, template, context)

        drawn = {bound.path for bound in form.walk()}
        undrawn = {name: value for name, value in self.values.items() if name not in drawn}
        typed = undrawn | self.layout.read(request.POST, "")
        form, seen = self.layout.bind(typed, ""), whole_number(request.POST.get("revision"))
        if "redraw" in request.POST:
            return render(request, template, context | {"form": form})
        try:
            self.save(validated(self.shape, typed, form), seen)
        except (Invalid, Conflict) as refusal:
            context |= {"form": form, "revision": seen} | self._explain(refusal)
            return render(request, template, context, status=refusal.status)
        messages.success(request, "Saved.")
        return go_to(request, self.then)

    def _explain(self, refusal: Invalid | Conflict) -> dict[str, Any]:
        if refusal.code != "stale_revision":
            return {"refusal": refusal}
        # Once they have been told, saving again replaces the other version.
        told = {"conflict": refusal, "revision": refusal.details["revision"]}
        if isinstance(refusal, Clash):
            told["changes"] = differences(refusal.seen.config, refusal.newest.config)
            told["form"] = self.layout.bind(refusal.merged, "")
        return told
