"""Making one decision about one template or many, and saying how it went for each."""

from collections.abc import Iterable

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest

from catalog.actions import review
from catalog.models import MAX_REASON, Template
from studio.accounts.models import User
from studio.errors import Refusal
from studio.text import quoted

DONE = {"publish": "Published", "reject": "Rejected", "unpublish": "Unpublished"}


class DecisionForm(forms.Form):
    decision = forms.ChoiceField(choices=DONE.items())
    reason = forms.CharField(
        max_length=MAX_REASON,
        required=False,
        help_text="The sharer is shown this. A rejection must have one.",
        widget=forms.Textarea({"rows": 3, "dir": "auto"}),
    )

    def clean_reason(self) -> str:
        if self.cleaned_data.get("decision") == "reject" and not self.cleaned_data["reason"]:
            raise forms.ValidationError("Give a reason, so that the sharer can put it right.")
        return self.cleaned_data["reason"]


def decide(
    model_admin: admin.ModelAdmin,
    request: HttpRequest,
    templates: Iterable[Template],
    decision: str,
    reason: str = "",
) -> None:
    """Each template stands alone: one that is refused does not hold the others back."""
    assert isinstance(request.user, User)
    done = []
    for template in templates:
        try:
            decided = _apply(decision, template, reason, request.user)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            continue
        done.append(quoted(template))
        if decided.status != template.status:
            model_admin.log_change(request, template, f"{DONE[decision]}. {reason}".strip())
    if done:
        names = ", ".join(done) if len(done) <= 5 else f"{len(done)} templates"
        messages.success(request, f"{DONE[decision]} {names}.")


def _apply(decision: str, template: Template, reason: str, reviewer: User) -> Template:
    if decision == "publish":
        return review.publish(template, reviewer=reviewer)
    if decision == "reject":
        return review.reject(template, reason, reviewer=reviewer)
    return review.unpublish(template, reason, reviewer=reviewer)
