from django.urls import path

from builder.agents.publishing.api import proving, transcripts, versions, visiting, webhooks

AGENT = "agents/<uuid:agent_id>"
TRANSCRIPT = f"{AGENT}/transcripts/<uuid:conversation_id>"
VISITS = "chat/<slug:token>/conversations"
VISIT = f"{VISITS}/<uuid:conversation_id>"

urlpatterns = [
    path(f"{AGENT}/publication", versions.Standing.as_view()),
    path(f"{AGENT}/publication/preview", versions.Preview.as_view()),
    path(f"{AGENT}/publication/webhook", webhooks.Webhook.as_view()),
    path(f"{AGENT}/publication/webhook/test", webhooks.Test.as_view()),
    path(f"{AGENT}/publication/webhook/resend", webhooks.Resend.as_view()),
    path(f"{AGENT}/versions", versions.Versions.as_view()),
    path(f"{AGENT}/versions/<int:number>", versions.OneVersion.as_view()),
    path(f"{AGENT}/versions/<int:number>/roll-back", versions.RollBack.as_view()),
    path(f"{AGENT}/transcripts", transcripts.Transcripts.as_view(), name="agent-transcripts-api"),
    path(TRANSCRIPT, transcripts.OneTranscript.as_view()),
    path(f"{TRANSCRIPT}/answer", transcripts.Answer.as_view()),
    path(f"{TRANSCRIPT}/verification", transcripts.Vouch.as_view()),
    path(VISITS, visiting.Start.as_view(), name="public-chat-start"),
    path(VISIT, visiting.OneVisit.as_view()),
    path(f"{VISIT}/messages", visiting.Messages.as_view()),
    path(f"{VISIT}/retry", visiting.Retry.as_view()),
    path(f"{VISIT}/contact", visiting.Contact.as_view()),
    path(f"{VISIT}/identity-token", proving.SignedToken.as_view()),
    path(f"{VISIT}/code", proving.Code.as_view()),
    path(f"{VISIT}/enrolment-options", proving.EnrolmentOptions.as_view()),
    path(f"{VISIT}/enrolment", proving.Enrolment.as_view()),
    path(f"{VISIT}/passkey-options", proving.PasskeyOptions.as_view()),
    path(f"{VISIT}/passkey", proving.PasskeyProof.as_view()),
]
