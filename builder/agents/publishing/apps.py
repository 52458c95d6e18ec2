from django.apps import AppConfig
from django.db.models.signals import pre_delete


class PublishingConfig(AppConfig):
    name = "builder.agents.publishing"
    label = "agent_publishing"
    verbose_name = "Published agents"

    def ready(self) -> None:
        from builder.agents.editor.tabs import add_tab
        from builder.agents.models import Agent
        from builder.agents.publishing import webhooks
        from builder.agents.publishing.models import PUBLISHED_TYPES
        from builder.agents.runtime import signals

        add_tab("Publish", url_name="agent-publish", order=70, types=PUBLISHED_TYPES)
        add_tab("Conversations", url_name="agent-transcripts", order=80, types=PUBLISHED_TYPES)
        signals.escalated.connect(webhooks.on_escalated)
        signals.consulted.connect(webhooks.on_consulted)
        pre_delete.connect(webhooks.on_agent_deleted, sender=Agent)
