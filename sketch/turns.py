"""A page design's turn: work out the change, check it, and save it along with the reply."""

import logging
from collections.abc import Callable

from django.db.models import Max

from sketch import pictures
from sketch.access import page_of
from sketch.models import Page
from sketch.rendering import check_page
from sketch.sitting import Sitting
from sketch.understanding import Model, NeedsModel
from studio.conversations.models import Design
from studio.conversations.run import Run
from studio.engines.errors import EngineError
from studio.errors import Conflict, Refusal

logger = logging.getLogger(__name__)

LONGEST_QUICK_PHRASE = 500
ATTEMPTS = 10


def without_model(design: Design, phrase: str) -> Callable[[Run], None] | None:
    """Try the phrase under the design's lock. If it needs no model, all that is left is to save."""
    if len(phrase) > LONGEST_QUICK_PHRASE:
        return None
    page = page_of(design)
    sitting = Sitting(page, Model(None))
    try:
        sitting.hear(phrase, page.said_before_question + 1)
    except (NeedsModel, Refusal):
        return None
    except Exception:  # The message must still be saved; its turn then fails in the usual way.
        logger.exception("A phrase of design %s could not be tried out.", design.pk)
        return None
    shown = {picture for each in sitting.timeline.added for picture in each.typed_content.pictures}
    if shown - set(page.content.pictures):  # Scaling a picture takes too long to hold a lock for.
        return None

    def finish(run: Run) -> None:
        _check(sitting)
        _save(run, sitting)

    return finish


def take_turn(run: Run) -> None:
    """If the page is edited by hand meanwhile, start again from the edit, with the same answers."""
    model, page = Model(run.model), page_of(run.design)
    at_first = page.content.texts()
    for _ in range(ATTEMPTS):
        edited = {where for where, text in page.content.texts().items() - at_first.items()}
        sitting = Sitting(page, model, frozenset(edited))
        try:
            sitting.hear(run.move.text, run.turn.number)
        except EngineError as error:
            raise EngineError(f"{error} The page is as it was.") from error
        _check(sitting)
        for version in sitting.timeline.added:
            pictures.keep_attached(page, version.typed_content)
        with run.writing():
            if Page.objects.filter(pk=page.pk, latest=page.latest).exists():
                _save(run, sitting)
                return
        page = page_of(run.design)
    raise Conflict("The page kept changing while I worked. Try again.")


def _check(sitting: Sitting) -> None:
    for version in sitting.timeline.added:
        check_page(version.typed_content, version.typed_style)


def _save(run: Run, sitting: Sitting) -> None:
    page, timeline = sitting.page, sitting.timeline
    with run.writing() as (design, _):
        if sitting.asked:
            page.said_before_question = design.turns.aggregate(last=Max("number"))["last"]
        page.held = sitting.held
        timeline.save()
        sitting.documents.mark_sent()
        title = page.content.hero.name or timeline.scope.goal
        run.conclude(sitting.reply, title=title[:1].upper() + title[1:])
