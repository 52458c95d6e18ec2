from collections.abc import Callable
from typing import Any, Self

from django import forms
from django.http import HttpRequest

from catalog.files import MAX_BYTES
from catalog.models import Template
from studio.errors import Refusal


class ImportForm(forms.Form):
    file = forms.FileField(
        label="Template file",
        help_text=f"A .json file exported from Sayso, of up to {MAX_BYTES // 10**6} MB.",
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        return cls(request.POST, request.FILES) if request.method == "POST" else cls()

    def run(self, importer: Callable[[Any], Template]) -> Template | None:
        """Import the file, if one was sent. A refusal becomes the form's error."""
        try:
            return importer(self.cleaned_data["file"]) if self.is_valid() else None
        except Refusal as refusal:
            self.add_error("file", refusal.message)
            return None
