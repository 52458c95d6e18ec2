"""The previews' timer. Importing this also makes their task known to Celery."""

from builder.agents.demos.models import Preview
from builder.agents.demos.preview import previews
from builder.agents.runtime import jobs
from studio import work


@work.on_tick
def rescue_previews() -> None:
    jobs.rescue(Preview, previews.dispatch)
