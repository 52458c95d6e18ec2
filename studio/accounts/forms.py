from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password

from studio.accounts import regions
from studio.accounts.actions import NAME_LIMIT
from studio.accounts.models import Role, User
from studio.accounts.usage import MAX_CAP
from studio.engines.own import OwnEngine
from studio.engines.providers.catalogue import COMPATIBLE, PROVIDERS

PASSWORD_HELP = "At least 8 characters, and not a common one."
SAVED_KEY_HELP = "Leave it empty to keep the saved key. Another provider or address needs it again."


def name_field(label: str, autocomplete: str, *, required: bool = True) -> forms.CharField:
    widget = forms.TextInput({"dir": "auto", "autocomplete": autocomplete})
    return forms.CharField(label=label, max_length=NAME_LIMIT, required=required, widget=widget)


class SignInForm(auth_forms.AuthenticationForm):
    username = forms.EmailField(
        label="Email", widget=forms.EmailInput({"autofocus": True, "autocomplete": "username"})
    )
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That email and password do not match an account.",
    }


class NewAccountForm(forms.Form):
    name = name_field("Your name", "name")
    email = forms.EmailField(max_length=254, widget=forms.EmailInput({"autocomplete": "username"}))
    password = forms.CharField(
        strip=False,
        help_text=PASSWORD_HELP,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    password_again = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    def clean_password(self) -> str:
        given = self.cleaned_data
        user = User(email=given.get("email", ""), name=given.get("name", ""))
        validate_password(given["password"], user)
        return given["password"]

    def clean_password_again(self) -> str:
        again = self.cleaned_data["password_again"]
        if again != self.cleaned_data.get("password", again):
            raise forms.ValidationError("The two passwords are not the same.")
        return again


class ProfileForm(forms.Form):
    name = name_field("Your name", "name", required=False)


class NewPasswordForm(auth_forms.SetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].label = "New password again"
        self.fields["new_password2"].help_text = ""


class PasswordForm(NewPasswordForm, auth_forms.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["old_password"].label = "Current password"
        self.fields["old_password"].widget.attrs.pop("autofocus")


class OrganisationForm(forms.Form):
    name = name_field("Organisation name", "organization")
    time_zone = forms.ChoiceField(choices=regions.time_zone_choices, initial="UTC")
    locale = forms.ChoiceField(
        label="Dates and numbers", choices=regions.locale_choices, initial="en_US"
    )
    currency = forms.ChoiceField(choices=regions.currency_choices, initial="USD")


class InvitationForm(forms.Form):
    email = forms.EmailField(max_length=254)
    role = forms.ChoiceField(choices=Role.choices, initial=Role.EDITOR)


class TokenForm(forms.Form):
    name = forms.CharField(
        label="What is it for?",
        max_length=100,
        widget=forms.TextInput({"dir": "auto", "placeholder": "Website contact form"}),
    )


class CapForm(forms.Form):
    tokens = forms.IntegerField(
        label="Tokens a month",
        required=False,
        min_value=0,
        max_value=MAX_CAP,
        help_text="Leave it empty for no cap. A token is about three quarters of an English word.",
    )


class EngineForm(forms.Form):
    """Only for drawing: `studio.engines.own` checks what is sent."""

    provider = forms.ChoiceField(
        choices=[
            (name, "An OpenAI-compatible server" if name == COMPATIBLE else each.label)
            for name, each in PROVIDERS.items()
        ]
    )
    address = forms.CharField(
        required=False,
        help_text="Of Ollama, vLLM or the like. It usually ends in /v1.",
        widget=forms.URLInput({"placeholder": "https://models.example.com/v1"}),
    )
    key = forms.CharField(
        label="API key",
        required=False,
        help_text="It is stored encrypted, and never shown again.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    strong = forms.CharField(label="Model for hard steps", required=False)
    fast = forms.CharField(label="Model for the rest", required=False)

    def __init__(self, saved: OwnEngine | None) -> None:
        shown = ("provider", "address", "strong", "fast") if saved else ()
        super().__init__(initial={name: getattr(saved, name) for name in shown})
        self.usual_models = {
            name: {"strong": each.strong, "fast": each.fast} for name, each in PROVIDERS.items()
        }
        if saved:
            self.fields["key"].help_text = SAVED_KEY_HELP
