from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password

from studio.accounts import regions
from studio.accounts.actions import NAME_LIMIT
from studio.accounts.models import Role, User

PASSWORD_HELP = "At least 8 characters, and not a common one."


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
