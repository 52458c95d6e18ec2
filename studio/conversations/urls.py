from django.urls import path

from studio.conversations.views import conversation, home, references

urlpatterns = [
    path("", home.home, name="home"),
    path("model", home.model_status, name="model-status"),
    path("designs/<uuid:design_id>", conversation.conversation, name="design"),
    path("designs/<uuid:design_id>/move", conversation.make_move, name="design-move"),
    path("designs/<uuid:design_id>/stop", conversation.stop, name="design-stop"),
    path("designs/<uuid:design_id>/open", conversation.hand_off, name="design-handoff"),
    path("designs/<uuid:design_id>/reopen", conversation.reopen, name="design-reopen"),
    path("designs/<uuid:design_id>/type", conversation.change_type, name="design-type"),
    path("designs/<uuid:design_id>/rename", conversation.rename, name="design-rename"),
    path("designs/<uuid:design_id>/delete", conversation.delete, name="design-delete"),
    path("designs/<uuid:design_id>/files", references.attach, name="design-attach"),
    path(
        "designs/<uuid:design_id>/files/<uuid:source_id>/remove",
        references.detach,
        name="design-detach",
    ),
]
