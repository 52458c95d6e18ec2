"""A page design's turn: work out the change, check it, and save it along with the reply."""

import logging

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


def needs_no_model(design: Design, phrase: str) -> bool:
    """Found out by trying, so that it cannot disagree with the turn itself."""
    if len(phrase) > LONGEST_QUICK_PHRASE:
        return False
    page = page_of(design)
    try:
        Sitting(page, Model(None)).hear(phrase, page.said_before_question + 1)
    except (NeedsModel, Refusal):
        return False
    except Exception:  # The message must still be saved; its turn then fails in the usual way.
        logger.exception("A phrase of design %s could not be tried out.", design.pk)
        return False
    return True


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
        for version in sitting.timeline.added:
            check_page(version.typed_content, version.typed_style)
            pictures.keep_attached(page, version.typed_content)
        if _commit(run, sitting):
            return
        page = page_of(run.design)
    raise Conflict("The page kept changing while I worked. Try again.")


def _commit(run: Run, sitting: Sitting) -> bool:
    page, timeline = sitting.page, sitting.timeline
    with run.writing() as (design, _):
        if not Page.objects.filter(pk=page.pk, latest=page.latest).exists():
            return False
        if sitting.asked:
            page.said_before_question = design.turns.aggregate(last=Max("number"))["last"]
        page.held = sitting.held
        timeline.save()
        sitting.documents.mark_sent()
        title = page.content.hero.name or timeline.scope.goal
        run.conclude(sitting.reply, title=title[:1].upper() + title[1:])
    return True
