"""Later messages about the cast. Everything else is the planner's to edit."""

import re

from builder.agents.demos.designing.areas import (
    MAX_SPECIALISTS,
    SUFFIX,
    area_of,
    find_specialist,
    specialist_for,
)
from builder.agents.demos.designing.cast import MENTION, areas_in, has_voice_part, read_cast
from builder.agents.planning.designing.settings import stack_named
from builder.agents.planning.language import cues
from builder.agents.planning.language.meaning import share_in, stems
from builder.agents.planning.language.sentences import Sentence, sentences_of
from builder.agents.planning.revising.answers import is_question
from builder.agents.planning.voice import voice_stack
from builder.agents.shapes.overview import Overview
from builder.agents.shapes.procedures import Specialist
from builder.workspaces.planning.language.names import tidy
from studio.errors import Invalid
from studio.text import quoted

RENAMES = re.compile(r"\b(?:rename|call)\b", re.IGNORECASE)
NEW_NAME = re.compile(
    r"\s*(?:(?:to|as) )?(?:the )?[\"“]?(.+?)(?: specialist)?[\"”.]*", re.IGNORECASE
)
MOVES = re.compile(
    r"\b(?:move|merge|assign|hand|send|route|give|go(?:es)?|belongs?)\b.*\b(?:to|into|with) $"
    r"|\b(?:instead|takes? over|handles?|for)\b",
    re.IGNORECASE,
)
FILLER = stems(
    "move merge assign hand send route go goes belong into instead takes over handles add let "
    "specialist separate"
)


class CastEditor:
    """Follows what a message says of the cast, and keeps the rest of it."""

    def __init__(self, overview: Overview) -> None:
        self.overview = overview.model_copy(deep=True)
        self.named: dict[str, str] = {}
        self.rest: list[str] = []
        self.remarks: list[str] = []

    def follow(self, message: str) -> None:
        for sentence in sentences_of(message):
            try:
                if is_question(sentence) or not self._edit(sentence):
                    self.rest.append(sentence.text)
            except Invalid as problem:
                self.remarks.append(problem.message)

    def _edit(self, sentence: Sentence) -> bool:
        text = sentence.text
        mention = MENTION.search(text)
        if mention is None:
            return self._switch_phone(sentence)
        area, before = areas_in(mention)[0], text[: mention.start()]
        if RENAMES.search(before) and (name := NEW_NAME.fullmatch(text[mention.end() :])):
            self._existing(area).name = f"{tidy(name[1])[:80]}{SUFFIX}"
        elif cues.has(before, "remove") and len(stems(before)) <= 2 and " from" not in before:
            self._remove(self._existing(area))
        elif not self._move(text):
            cast = read_cast(text, opens=False)
            for added in cast.areas:
                self._require_room(added)
            self.named |= cast.areas
            self.rest += [cast.business] if cast.business else []
        return True

    def _switch_phone(self, sentence: Sentence) -> bool:
        text, settings = sentence.text, self.overview.capabilities
        if settings.voice and (stack := stack_named(sentence)):
            settings.voice = stack
        elif settings.voice and cues.starts(text, "remove") and has_voice_part(text):
            settings.voice = None
            settings.components = ["quick_replies", "card", "list", "form"]
        elif not settings.voice and re.search(r"(?i)\badd\b", text) and has_voice_part(text):
            settings.voice = stack_named(sentence) or voice_stack()
        else:
            return False
        return True

    def _move(self, text: str) -> bool:
        """Only work that is there already, to the specialist that is named last."""
        *earlier, target = MENTION.finditer(text)
        before, after = text[: target.start()], text[target.end() :]
        if not (MOVES.search(before) or MOVES.search(after)) or re.search(r"\d", text):
            return False
        said = stems(MENTION.sub("", text)) - FILLER
        procedures = self.overview.procedures
        shares = [
            share_in(each.name, " ".join(MENTION.sub("", text).split())) for each in procedures
        ]
        best = max(shares, default=0)
        moved = [each for each, share in zip(procedures, shares, strict=True) if 0 < share == best]
        if earlier and not said:
            source = self._existing(areas_in(earlier[0])[0])
            moved = [each for each in procedures if each.specialist == source.key]
        if not moved or said - stems(" ".join(f"{each.name} {each.when}" for each in moved)):
            return False
        self._require_room(areas_in(target)[0])
        for procedure in moved:
            procedure.specialist = specialist_for(self.overview, areas_in(target)[0]).key
        return True

    def _remove(self, specialist: Specialist) -> None:
        """Its work goes with it, by the planner's own edit, which also drops tools and tests."""
        for procedure in self.overview.procedures:
            if procedure.specialist == specialist.key:
                self.rest.append(f"Remove the procedure {quoted(procedure.name, 200)}.")

    def _existing(self, area: str) -> Specialist:
        if found := find_specialist(self.overview, area):
            return found
        there = ", ".join(map(area_of, self.overview.specialists)) or "none"
        raise Invalid(f"There is no specialist for {quoted(area)}. The specialists are: {there}.")

    def _require_room(self, area: str) -> None:
        full = len(self.overview.specialists) >= MAX_SPECIALISTS
        if full and not find_specialist(self.overview, area):
            raise Invalid(f"A demo has {MAX_SPECIALISTS} specialists at most. Remove one first.")
