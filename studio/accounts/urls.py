from django.contrib.auth.views import LogoutView
from django.urls import path

from studio.accounts.views import entry, members, model, reset, settings, usage

urlpatterns = [
    path("sign-in", entry.SignIn.as_view(), name="sign-in"),
    path("sign-out", LogoutView.as_view(), name="sign-out"),
    path("reset-password", reset.AskForLink.as_view(), name="reset-password"),
    path("reset-password/sent", reset.LinkSent.as_view(), name="reset-link-sent"),
    path("reset-password/<uidb64>/<token>", reset.ChoosePassword.as_view(), name="choose-password"),
    path("set-up/<slug:secret>", entry.set_up, name="first-account"),
    path("join/<slug:secret>", entry.join, name="join"),
    path("switch-organisation", entry.switch_organisation, name="switch-organisation"),
    path("settings", settings.profile, name="settings"),
    path("settings/organisation", settings.organisation, name="organisation-settings"),
    path("settings/model", model.model, name="model-settings"),
    path("settings/model/test", model.test, name="test-model"),
    path("settings/model/remove", model.remove, name="remove-model"),
    path("settings/model/move-designs", model.move_designs, name="move-designs"),
    path("settings/usage", usage.usage_page, name="usage"),
    path("settings/tokens", settings.token_list, name="tokens"),
    path("settings/tokens/<int:token_id>/revoke", settings.revoke_token, name="revoke-token"),
    path("settings/members", members.member_list, name="members"),
    path("settings/members/<int:member_id>/role", members.change_role, name="change-role"),
    path("settings/members/<int:member_id>/remove", members.remove, name="remove-member"),
    path(
        "settings/invitations/<int:invitation_id>/withdraw",
        members.withdraw,
        name="withdraw-invitation",
    ),
]
