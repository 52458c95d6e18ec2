"""Handing a design's references to its designer."""

from typing import NamedTuple

from studio.conversations.models import Source
from studio.conversations.run import Run
from studio.engines.errors import EngineError, TransientError
from studio.text import UNSTORABLE, quoted


class Reference(NamedTuple):
    name: str
    text: str


def read_references(run: Run) -> list[Reference]:
    """Every reference that has words. A picture is read once, by a model that can see."""
    sources = list(run.design.sources.select_related("upload"))
    for source in sources:
        if source.state == Source.State.READY:
            _send(source, run)
    return [Reference(source.upload.name, source.text) for source in sources if source.text]


def _send(source: Source, run: Run) -> None:
    name = quoted(source.upload.name)
    if source.is_picture and not source.text:
        source.text = _seen(source, run)
    source.state = Source.State.SENT if source.text else Source.State.UNSEEN
    with run.writing():
        source.save(update_fields=["text", "state"])
        if source.text:
            run.note(f"Reading {name}")
        else:
            run.note(f"This model cannot see pictures, so {name} was not read")


def _seen(source: Source, run: Run) -> str:
    if not run.model.can_see:
        return ""
    with source.upload.file.open("rb") as file:
        data = file.read()
    try:
        return UNSTORABLE.sub("", run.model.read_picture(data, source.media_type))
    except TransientError:
        raise
    except EngineError as error:
        raise EngineError(
            f"The model could not read {quoted(source.upload.name)}. Remove it and try again, "
            f"or use a model that sees pictures. {error}"
        ) from error
