from django.urls import path

from builder.agents.runtime.api import background, conversations, testing

AGENT = "agents/<uuid:agent_id>"
CONVERSATION = f"{AGENT}/conversations/<uuid:conversation_id>"

urlpatterns = [
    path(f"{AGENT}/conversations", conversations.Conversations.as_view()),
    path(CONVERSATION, conversations.Transcript.as_view()),
    path(f"{CONVERSATION}/messages", conversations.Messages.as_view()),
    path(f"{CONVERSATION}/verification", conversations.Verification.as_view()),
    path(f"{CONVERSATION}/wrap-up", conversations.WrapUp.as_view()),
    path(f"{CONVERSATION}/test", conversations.AsTest.as_view()),
    path(f"{AGENT}/test-runs", testing.Runs.as_view()),
    path(f"{AGENT}/test-runs/<uuid:run_id>", testing.Run.as_view()),
    path(f"{AGENT}/test-runs/<uuid:run_id>/cancel", testing.Stop.as_view()),
    path(f"{AGENT}/test-comparison", testing.Comparison.as_view()),
    path(f"{AGENT}/test-coverage", testing.Coverage.as_view()),
    path(f"{AGENT}/runs", background.Runs.as_view()),
    path(f"{AGENT}/runs/<uuid:run_id>", background.Run.as_view()),
    path(f"{AGENT}/runs/<uuid:run_id>/test", background.RunAsTest.as_view()),
    path(f"{AGENT}/activation", background.Activation.as_view()),
    path("agent-hooks/<slug:secret>", background.Webhook.as_view(), name="agent-webhook"),
]
