"""The page that installs a template. Name clashes are put to the person before it does."""

import uuid
from dataclasses import asdict
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models.functions import Lower
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from builder.records.limits import MAX_NAME
from builder.records.workspaces import access_workspace, list_workspaces
from builder.workspaces.sharing.installing import Options, free_workspace_name
from builder.workspaces.sharing.outlook import Clash, outlook
from builder.workspaces.sharing.reading import access_workspace_template
from catalog.actions.install import earlier_install, install_template
from catalog.models import Template
from studio.accounts.models import Member
from studio.errors import Refusal
from studio.pages import MemberRequest, go_to, member_required
from studio.text import clean_text, quoted


class InstallForm(forms.Form):
    """Its fields depend on where the template is going."""

    samples = forms.BooleanField(
        label="Add the sample rows",
        required=False,
        initial=True,
        help_text="You can remove them all later, in one click.",
    )

    def __init__(
        self, data: QueryDict | None, template: Template, destination: str, actor: Member
    ) -> None:
        super().__init__(data)
        self.workspace = access_workspace(actor, destination, edit=True) if destination else None
        self.outlook = outlook(template, self.workspace) if self.workspace else None
        self.clashes = self.outlook.clashes if self.outlook else []
        if self.workspace is None:
            name = free_workspace_name(template, actor=actor)
            self.fields["name"] = _name_field("Name of the new workspace", name)
        for clash in self.clashes:
            label = f"Name for the template’s {clash.table} table"
            self.fields[f"name_{clash.position}"] = _name_field(label, clash.suggested_name)
            self.fields[f"name_{clash.position}"].required = False

    @property
    def situation(self) -> str:
        """Which questions the form asks. An install goes ahead only if they were all shown."""
        place = self.workspace.pk if self.workspace else "new"
        return f"{place}:{','.join(str(clash.position) for clash in self.clashes)}"

    def problems(self) -> list[str]:
        """Why the install was refused or, before it is tried, why it would be."""
        if self.is_bound or self.outlook is None:
            return [str(error) for error in self.non_field_errors()]
        return self.outlook.problems

    def questions(self) -> list[dict[str, Any]]:
        return [
            {"clash": clash, "reuse": self._reuses(clash), "name": self[f"name_{clash.position}"]}
            for clash in self.clashes
        ]

    def options(self) -> Options:
        given = self.cleaned_data
        return Options(
            workspace_id=self.workspace.pk if self.workspace else None,
            name=given.get("name"),
            samples=given["samples"],
            rename={
                clash.table: given[f"name_{clash.position}"]
                for clash in self.clashes
                if not self._reuses(clash)
            },
            reuse=[clash.table for clash in self.clashes if self._reuses(clash)],
        )

    def _reuses(self, clash: Clash) -> bool:
        return self.data.get(f"clash_{clash.position}") == "reuse"


@member_required
@never_cache  # So that going back to the page gives it a new creation key.
@require_http_methods(["GET", "POST"])
def install(request: MemberRequest, slug: str) -> HttpResponse:
    actor, sent = request.member, request.POST or request.GET
    template = access_workspace_template(actor, slug)
    actor.require_editor()
    key = request.POST.get("creation_key") or str(uuid.uuid4())
    if earlier := earlier_install(clean_text(key, what="The form", limit=36), actor=actor):
        return go_to(request, "workspace", earlier.result_key)

    destination = sent.get("destination", "")
    form = InstallForm(request.POST or None, template, destination, actor)
    context: dict[str, Any] = {"template": template, "creation_key": key}
    status = 400 if form.is_bound else 200
    if form.is_bound and request.POST.get("situation") != form.situation:
        form = InstallForm(None, template, destination, actor)
        context["unseen"], status = True, 409
    elif form.is_valid():
        try:
            return _install(request, template, form.options(), key)
        except Refusal as refusal:
            misfit = refusal.code == "invalid_plan" and form.options().reuse
            advice = " Where your own table does not fit, add a separate one." if misfit else ""
            form.add_error(None, f"Nothing was installed. {refusal.message}{advice}")
    context |= {"form": form, "workspaces": list_workspaces(actor).order_by(Lower("name"), "pk")}
    page = "_install_choices" if request.htmx.target == "install-choices" else "install"
    return render(request, f"catalog/workspace/{page}.html", context, status=status)


def _install(
    request: MemberRequest, template: Template, options: Options, key: str
) -> HttpResponse:
    made = install_template(template.slug, asdict(options), actor=request.member, creation_key=key)
    messages.success(request, f"{quoted(template.name)} is installed.")
    return go_to(request, "workspace", made.key)


def _name_field(label: str, initial: str) -> forms.CharField:
    widget = forms.TextInput({"dir": "auto"})
    return forms.CharField(label=label, initial=initial, max_length=MAX_NAME, widget=widget)
