from celery import shared_task

from catalog.ranking import index
from studio import work


@shared_task
def prepare_suggestions() -> None:
    index.current_index()


@work.on_tick
def keep_suggestions_ready() -> None:
    """Embedding every starter takes seconds, which the first brief should not have to wait for."""
    if index.needs_building():
        work.enqueue(prepare_suggestions, on="builds")
