"""What an agent runs in: the engine, and its organisation's calendar."""

from collections.abc import Callable
from uuid import UUID

from babel import Locale
from django.utils import timezone

from builder.agents.runtime.dialogue.exchange import Setting
from builder.agents.shapes.config import Config
from builder.agents.tables.fitting import as_of_now
from studio.accounts.tenancy import current_organisation
from studio.engines import registry


def setting_for(
    config: Config,
    checkpoint: Callable[[], None],
    *,
    live: bool = False,
    conversation: UUID | None = None,
) -> Setting:
    """A conversation keeps its configuration, but uses whichever engine is set up now."""
    pattern = Locale.parse(current_organisation().locale).date_formats["short"].pattern
    return Setting(
        config=as_of_now(config),
        conversation=conversation,
        model=registry.open_session(registry.configured(), checkpoint),
        today=timezone.localdate(),
        live=live,
        day_first=pattern.find("d") < pattern.find("M"),
    )
