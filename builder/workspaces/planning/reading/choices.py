"""Gathers choices that run on in a sentence, so that they are not taken for fields."""

import re

from builder.workspaces.planning.language.names import is_plural, match_name, mentions
from builder.workspaces.planning.language.nouns import (
    type_of,
)
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.reading.context import LONGEST_ITEM, Context
from builder.workspaces.planning.reading.remarks import hinted_type, is_arithmetic


class ChoiceGatherer(Context):
    def with_choices_gathered(self, items: list[str], in_table: bool) -> list[str]:
        """Put the choices of "status can be new, paid or sent" in brackets after their field."""
        gathered: list[str] = []
        waiting = list(items)
        while waiting:
            item = waiting.pop(0)
            picked = self._picked_from(item) if gathered else None
            start = ("", picked[0]) if picked else self._start_of_choices(item, in_table)
            if not start:
                gathered.append(item)
                continue
            name, choices = start[0], [start[1]]
            while waiting and not self._ends_choices(choices[-1], waiting[0], alone=not gathered):
                choices.append(waiting.pop(0))
            listed = ", ".join(choices)
            if len(choices) == 1 and not (
                self.words.find(listed, "or", "to") or re.search("[/|→]", listed)
            ):
                gathered.append(item)
                continue
            if self.words.find(item, "stages"):
                listed = ", ".join(filter(None, self.words.split(listed, "to", "then")))
            if not name and gathered:
                name = gathered.pop()
            several = " (multi select)" if picked and picked[1] else ""
            gathered.append(f"{name}{several} ({listed})")
        return gathered

    def _picked_from(self, item: str) -> tuple[str, bool] | None:
        """The first choice in "where I can choose several from ham", and whether it is several."""
        verb = self.words.find(pieces.masked(item), "picking")
        if not verb or not self.words.starts(item, "relative", "pronoun", "picking"):
            return None
        rest = item[verb.end() :]
        among = self.words.find_all(pieces.masked(rest), "among")
        if not among:
            return None
        several = self.words.find(rest[: among[-1].end()], "many", "hints.multi_select")
        return rest[among[-1].end() :].strip(" :"), bool(several)

    def _ends_choices(self, last: str, following: str, *, alone: bool) -> bool:
        if (
            self.words.find(last, "or")
            or re.search("[/|]", last)
            or pieces.bare(following) != following.strip("\"'“”.")
        ):
            return True
        kind = type_of(following, self.words)
        is_field = (
            kind not in (None, "checkbox")
            and not re.fullmatch(r"\w+ed", following)
            and not self.words.find(following, "or")
        )
        wordy = self.words.starts(following, "article", "pronoun", "each") and len(following) > 2
        return bool((is_field and not alone) or wordy or len(following.split()) > LONGEST_ITEM)

    def _start_of_choices(self, item: str, in_table: bool) -> tuple[str, str] | None:
        """The words that name a field, and the first of its choices."""
        shown = pieces.masked(item)
        cues = [*self.words.find_all(shown, "choice", "stages"), *pieces.LABEL_END.finditer(shown)]
        cues += re.finditer(r"(?<=status) of |(?<=stage) of ", shown)
        for cue in sorted(cues, key=lambda found: found.start()):
            name = self.words.without_trailing(item[: cue.start()], "filler", "choice")
            first = self.words.without_leading(item[cue.end() :].strip(" :"), "choice").strip(" :")
            if not first or (is_arithmetic(pieces.masked(first), self.words) and "/" not in first):
                return None
            if self._takes_choices(name, cue[0], first, in_table):
                return name, first
            links = mentions(first, self.tables) or self.words.starts(first, "belongs", "many")
            if self.words.is_a(cue[0], "stages") and self.names_table(name) and not links:
                return f"{name} {self.words.say('status')}", first
        return None

    def _takes_choices(self, name: str, cue: str, first: str, in_table: bool) -> bool:
        if not name:
            return self.words.is_a(cue, "stages") or " " in cue or cue in ("either", "being")
        last = (pieces.labelled(name) or ("", name))[1] or name
        last = self.words.without_leading(self.words.split(last, "holds")[-1] or last, "article")
        if match_name(last, self.tables) or self.words.is_a(last, "field"):
            return False
        if type_of(last, self.words) in ("select", "multi_select"):
            return not (is_plural(last) and self.is_field(first))
        if not cue.strip()[:1].isalpha() and in_table:
            return not self.is_field(first) or bool(hinted_type(first, self.words))
        if match_name(last, self.fields) or "one of" in cue or cue == "either":
            return True
        return bool(mentions(last, self.fields)) and not self.names_table(last)
