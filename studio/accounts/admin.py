"""People and organisations, for super-admins.

Neither can be deleted here, since all their work would go with them: a user is deactivated instead.
"""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import Group
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from studio.accounts import actions, usage
from studio.accounts.models import Member, Organisation, Role, Token, Usage, User
from studio.admin.base import ReadOnlyAdmin
from studio.conversations.kinds import all_kinds
from studio.engines.own import own_engine_of

admin.site.unregister(Group)  # Roles belong to members; Django's permissions are not used.


class Seats(admin.TabularInline):
    model = Member
    fields = ["user", "organisation", "role"]
    show_change_link = True
    verbose_name_plural = "memberships"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Member]:
        return super().get_queryset(request).select_related("user", "organisation")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


class NewUserForm(auth_forms.AdminUserCreationForm):
    class Meta:
        model = User
        fields = ["email", "name"]

    def clean_email(self) -> str:
        return self.cleaned_data["email"].lower()


class UserForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ["email", "name", "is_active", "is_superuser"]
        labels = {"is_active": "Active", "is_superuser": "Super-admin"}
        help_texts = {
            "is_active": "Without this, they cannot sign in and their tokens do not work.",
            "is_superuser": "Reviews templates, and can use this admin.",
        }

    def clean_email(self) -> str:
        return self.cleaned_data["email"].lower()


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin):
    list_display = ["email", "name", "is_active", "is_superuser", "last_login", "created_at"]
    list_filter = ["is_active", "is_superuser"]
    search_fields = ["email", "name"]
    ordering = ["email"]
    filter_horizontal = []
    form, add_form = UserForm, NewUserForm
    fieldsets = [
        (None, {"fields": ["email", "name", "sign_in", "is_active", "is_superuser"]}),
        ("Activity", {"fields": ["last_login", "created_at"]}),
    ]
    add_fieldsets = [
        (None, {"fields": ["email", "name", "usable_password", "password1", "password2"]})
    ]

    def get_inlines(self, request: HttpRequest, obj: User | None = None) -> list[Any]:
        return [Seats] if obj else []

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        # Super-admins cannot lock themselves out, so there is always one left.
        own = ["is_active", "is_superuser"] if obj == request.user else []
        return ["sign_in", "last_login", "created_at", *own]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description="Password")
    def sign_in(self, user: User) -> str:
        state = "Set" if user.has_usable_password() else "Not set"
        url = reverse("admin:auth_user_password_change", args=[user.pk])
        return format_html('{}. <a href="{}">Give them a new one</a>', state, url)


class OrganisationForm(forms.ModelForm):
    kinds_off = forms.MultipleChoiceField(
        label="Switched off",
        required=False,
        choices=lambda: [(kind.type, kind.label) for kind in all_kinds()],
        widget=forms.CheckboxSelectMultiple,
        help_text="No design of these types can be started or continued. What was built stays.",
    )

    class Meta:
        labels = {"token_allowance": "Allowance", "token_cap": "The owners’ own cap"}
        help_texts = {
            "token_allowance": "Tokens a month on the server’s model. Empty leaves it to "
            "SAYSO_MONTHLY_TOKENS; 0 allows only a key of their own.",
        }


@admin.register(Organisation)
class OrganisationAdmin(admin.ModelAdmin):
    form = OrganisationForm
    readonly_fields = ["token_cap", "engine", "this_month"]
    fieldsets = [
        (None, {"fields": ["name", "time_zone", "locale", "currency"]}),
        ("Language model", {"fields": ["token_allowance", "token_cap", "engine", "this_month"]}),
        ("Types of design", {"fields": ["kinds_off"]}),
    ]
    list_display = ["name", "member_count", "time_zone", "locale", "currency", "created_at"]
    search_fields = ["name"]
    ordering = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Organisation]:
        return super().get_queryset(request).annotate(seats=Count("members"))

    def get_inlines(self, request: HttpRequest, obj: Organisation | None = None) -> list[Any]:
        return [Seats] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description="Members", ordering="seats")
    def member_count(self, organisation: Any) -> int:
        return organisation.seats

    def engine(self, organisation: Organisation) -> str:
        own = own_engine_of(organisation)
        return f"Their own: {own.label}" if own else "The server’s"

    def this_month(self, organisation: Organisation) -> str:
        month = usage.months_of(organisation)[0] if organisation.pk else None
        return f"{month.tokens:,} tokens, {month.server_tokens:,} on the server’s" if month else "—"


@admin.register(Usage)
class UsageAdmin(ReadOnlyAdmin):
    list_display = ["organisation", "month", "own_key", "calls", "input_tokens", "output_tokens"]
    list_filter = ["own_key"]
    list_select_related = ["organisation"]
    search_fields = ["organisation__name"]
    ordering = ["-month", "-input_tokens"]


def _has_another_owner(organisation: Organisation, member: Member) -> bool:
    return organisation.members.filter(role=Role.OWNER).exclude(pk=member.pk).exists()


class MemberForm(forms.ModelForm):
    def clean(self) -> dict[str, Any] | None:
        member, given = self.instance, self.cleaned_data
        organisation = member.organisation if member.pk else given.get("organisation")
        not_owner = given.get("role", Role.OWNER) != Role.OWNER
        if organisation and not_owner and not _has_another_owner(organisation, member):
            self.add_error("role", "An organisation needs an owner, and this one has no other.")
        return super().clean()


@admin.register(Member)
class MemberAdmin(admin.ModelAdmin):
    list_display = ["user", "user__email", "organisation", "role", "created_at"]
    list_filter = ["role"]
    list_select_related = ["user", "organisation"]
    search_fields = ["user__email", "user__name", "organisation__name"]
    autocomplete_fields = ["user", "organisation"]
    form = MemberForm
    actions = None

    def get_readonly_fields(self, request: HttpRequest, obj: Member | None = None) -> list[str]:
        return ["user", "organisation"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Member | None = None) -> bool:
        return obj is None or not obj.is_owner or _has_another_owner(obj.organisation, obj)

    def save_model(self, request: HttpRequest, obj: Member, form: Any, change: bool) -> None:
        stored = Member.objects.filter(pk=obj.pk).first()
        if stored and stored.is_owner:  # Stepping down also withdraws their invitations.
            actions.change_role(obj.pk, obj.role, actor=stored)
        else:
            obj.save()

    def delete_model(self, request: HttpRequest, obj: Member) -> None:
        actions.remove_member(obj.pk, actor=obj)


@admin.register(Token)
class TokenAdmin(ReadOnlyAdmin):
    """Deleting a token revokes it. Neither the token nor its hash is ever shown."""

    list_display = ["name", "last_characters", "member", "created_at"]
    fields = ["name", "last_characters", "member", "created_at"]
    list_select_related = ["member__user", "member__organisation"]
    search_fields = ["name", "last_characters", "member__user__email"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True
