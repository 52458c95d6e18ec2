from django.urls import path

from builder.agents.publishing.views import desk, options, public, publish, transcripts

PUBLISH = "agents/<uuid:agent_id>/publish"
TRANSCRIPTS = "agents/<uuid:agent_id>/conversations"
TRANSCRIPT = f"{TRANSCRIPTS}/<uuid:talk_id>"
CALLS = "agents/<uuid:agent_id>/calls"
CHAT = "chat/<slug:token>"

urlpatterns = [
    path(PUBLISH, publish.tab, name="agent-publish"),
    path(f"{PUBLISH}/versions", publish.publish, name="agent-versions"),
    path(f"{PUBLISH}/versions/<int:number>", publish.version, name="agent-version"),
    path(f"{PUBLISH}/versions/<int:number>/roll-back", publish.roll_back, name="agent-roll-back"),
    path(f"{PUBLISH}/withdraw", publish.withdraw, name="agent-withdraw"),
    path(f"{PUBLISH}/reach", options.save_reach, name="agent-reach"),
    path(f"{PUBLISH}/webhook", options.save_webhook, name="agent-handover-webhook"),
    path(f"{PUBLISH}/webhook/resend", options.resend, name="agent-handover-resend"),
    path(TRANSCRIPTS, transcripts.tab, name="agent-transcripts"),
    path(TRANSCRIPT, transcripts.transcript, name="agent-transcript"),
    path(f"{TRANSCRIPT}/keep", transcripts.keep, name="agent-transcript-keep"),
    path(f"{TRANSCRIPT}/answer", transcripts.answer, name="agent-transcript-answer"),
    path(f"{TRANSCRIPT}/delete", transcripts.delete, name="agent-transcript-delete"),
    path(CALLS, desk.start, name="agent-calls"),
    path(f"{CALLS}/<uuid:talk_id>", desk.call, name="agent-call"),
    path(f"{CALLS}/<uuid:talk_id>/<slug:how>", desk.act, name="agent-call-act"),
    path(CHAT, public.page, name="public-chat"),
    path(f"{CHAT}/embed.js", public.embed, name="public-chat-embed"),
    path(f"{CHAT}/talk", public.talk, name="public-chat-talk"),
    path(f"{CHAT}/talk/<uuid:conversation_id>", public.talk, name="public-chat-talk"),
]
