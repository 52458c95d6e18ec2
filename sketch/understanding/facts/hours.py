"""Opening hours, and changes to some days or to one end of the day."""

import re
from dataclasses import dataclass

from sketch.content import Item, Section
from sketch.understanding.draft import Draft
from sketch.understanding.facts.week import DAYS, THROUGH, days_in, in_words
from sketch.understanding.values import DAY, TIME
from sketch.understanding.words import capitalised, key_words, pattern

OPEN, CLOSED = "Open", "Closed"

_END = rf"(?:{TIME}|late\b|dusk\b)"
_ADVERB = r"(?: (?:early|earlier|late|later|now|up)\b,?)?"
_ON_DAYS = rf"(?= (?:on |at )?(?:the )?{DAYS},? (?:at|by) {TIME})"
TOKENS = pattern(rf"""(?P<days>{DAYS})
    |(?P<both>\bopens? (?:at|from) (?P<first>{TIME}),? and (?:we )?(?:close|shut)s? at\s
    (?P<last>{TIME}))
    |(?P<range>(?:(?<=between ){TIME} and {TIME}|{TIME}{THROUGH}{_END})(?! (?:people|years))
    |\b24 hours\b|\b24/7\b|\bby appointment(?: only)?)
    |\b(?:until|till?|(?:clos(?:e|es|ing)|shuts?|finish){_ADVERB} (?:at|by)
    |closing time(?: is| to)?(?: now)?) (?P<until>{TIME})
    |\b(?:from|(?:open|opens|opening|start){_ADVERB} at|opening time(?: is| to)?(?: now)?)\s
    (?!{TIME}{THROUGH}{_END})(?P<since>{TIME})
    |\b(?:at|by) (?P<at>{TIME})
    |(?P<closed>\b(?:closed|(?:shut|close)(?!{_ADVERB}{_ON_DAYS}| early| earlier| late| to)
    |except|apart from|(?:not|never|no longer|don't|aren't) open(?:ing)?|but not)\b)""")
ABOUT_HOURS = pattern(r"\b(?:open(?:s|ing)?|clos(?:e|es|ed|ing)|shuts?|hours)\b")
SOMETHING_ELSE = pattern(r"""\b(?:open (?:mic|day|evening|house|studio|air|to)|happy hours?|kitchen
    |(?:bookings?|entries|applications|orders|registration|doors|tickets) (?:open|close)
    |(?:\d+|two|three|four|six) hours(?<!24 hours))""")
PLAIN = key_words("""open opening close closed shut hours times day days week make change add put
    work meant stay set update new""")
RANGE = pattern(rf"(?P<first>{TIME})(?P<to>{THROUGH})(?P<last>{_END})")
LAST_JOIN = pattern(r"(.*)(?:,? and |, )(?:on )?(.+)")


@dataclass
class Row:
    days: str = ""
    times: str = ""
    first: str = ""  # Only the opening time, or only the closing time, may be given.
    last: str = ""

    @property
    def is_timed(self) -> bool:
        return bool(self.times or self.first or self.last)


def read_hours(draft: Draft, clause: str) -> tuple[Section, str] | None:
    """The opening hours, if the clause was about them, and the rest of the clause."""
    rest, rows = TOKENS.sub(";", clause), _rows(clause)
    only_hours = not key_words(rest) - PLAIN
    if not rows or SOMETHING_ELSE.search(clause):
        return None
    if not ABOUT_HOURS.search(clause):
        ranged = all(row.days and row.times for row in rows)
        if not (only_hours and (ranged or _amends(draft, rows))):
            return None
    if not any(row.days or row.times not in ("", CLOSED) or row.first or row.last for row in rows):
        return None
    section, before = draft.section("hours"), draft.content.texts()
    for row in rows:
        if row.is_timed and (row.days or row.times != CLOSED):
            _apply(draft, section, row)
        elif row.days and (only_hours or len(rows) > 1):
            _open_on(draft, section, row.days)
    return section, clause if draft.content.texts() == before else rest


def _amends(draft: Draft, rows: list[Row]) -> bool:
    """Whether "until six on Fridays" can only be about the hours that the page has."""
    section = draft.content.first("hours")
    if section is None:
        return False
    if not all(row.is_timed for row in rows):
        return any(item.title == OPEN for item in section.items)  # Its days are still to come.
    return all(row.days for row in rows) or any(i.id in draft.recent() for i in section.items)


def _rows(clause: str) -> list[Row]:
    """Days and times are paired as they come, whichever is said first."""
    rows: list[Row] = []
    for token in TOKENS.finditer(clause):
        row = rows[-1] if rows else None
        if token["days"]:
            if row and not row.days:
                row.days = token["days"]
            else:
                rows.append(Row(days=token["days"]))
            continue
        new = _timed(token, closing=bool(pattern(r"\b(?:clos|shut)").search(clause)))
        if row and not row.is_timed and not pattern("except|apart|but").match(token[0]):
            new.days, rows[-1] = row.days, new
        elif row and not row.days and RANGE.match(row.times) and RANGE.match(new.times):
            row.times += f" and {new.times}"
        elif row and row.first and new.last and not row.last:
            row.last = new.last
        else:
            rows.append(new)
    return _without_strays(rows)


def _timed(token: re.Match[str], *, closing: bool) -> Row:
    if token["range"] or token["closed"]:
        return Row(times=token["range"].replace(" and ", " to ") if token["range"] else CLOSED)
    first = token["first"] or token["since"] or (None if closing else token["at"])
    last = token["last"] or token["until"] or (token["at"] if closing else None)
    return Row(first=first or "", last=last or "")


def _without_strays(rows: list[Row]) -> list[Row]:
    """Times left without days take the last day of the row before, or are its second opening."""
    if len(rows) < 2 or rows[-1].days or not rows[-1].times:
        return rows
    *rows, before, stray = rows
    if before.times and (split := LAST_JOIN.fullmatch(before.days)):
        before.days, stray.days = split[1], split[2]
    elif CLOSED not in (stray.times, before.times) and before.times:
        before.times += f" and {stray.times}"
        return [*rows, before]
    return [*rows, before, stray]


def _apply(draft: Draft, section: Section, row: Row) -> None:
    open_rows = [item for item in section.items if item.value != CLOSED]
    if row.first and row.last:
        row = Row(row.days, f"{row.first} to {row.last}")
    if not row.days and open_rows:
        usual = max(open_rows, key=lambda item: len(days_in(item.title)))
        recent = [item for item in open_rows if draft.correcting and item.id in draft.recent()]
        item = recent[0] if len(recent) == 1 else usual
        draft.write(f"{item.id}.value", _times(row, item.value))
        return
    days = days_in(row.days)
    touched = [item for item in open_rows if days & days_in(item.title)]
    if not row.times and len(touched) > 1:  # Each keeps the other end of its own day.
        for item in touched:
            _put(draft, section, in_words(days & days_in(item.title)), _times(row, item.value))
        return
    if draft.correcting and row.times and pattern(f"{DAY}{THROUGH}").match(row.days):
        for item in touched[:1]:
            draft.write(f"{item.id}.title", _label(row.days))
    like = touched or [item for item in open_rows if item.title == OPEN]
    usual_times = like[0].value if like else ""
    _put(draft, section, row.days or OPEN, _times(row, usual_times))


def _label(days: str) -> str:
    return capitalised(pattern(DAY).sub(lambda day: day[0].capitalize(), days))


def _times(row: Row, old: str) -> str:
    if row.times:
        return capitalised(row.times)
    if ranges := list(RANGE.finditer(old)):
        start, end = ranges[0].span("first") if row.first else ranges[-1].span("last")
        return capitalised(f"{old[:start]}{row.first or row.last}{old[end:]}")
    if row.last and old.startswith("From "):
        return capitalised(f"{old.removeprefix('From ')} to {row.last}")
    if row.first and old.startswith("Until "):
        return capitalised(f"{row.first} to {old.removeprefix('Until ')}")
    return f"From {row.first}" if row.first else f"Until {row.last}"


def _open_on(draft: Draft, section: Section, label: str) -> None:
    """Days without times: the usual days have changed, or another day is added."""
    days = days_in(label)
    open_rows = [item for item in section.items if item.value != CLOSED]
    if open_rows and (open_rows[0].title == OPEN or (len(days) > 2 and not draft.adding)):
        draft.write(f"{open_rows[0].id}.title", _label(label))
        _put(draft, section, label, open_rows[0].value)
    elif not any(days <= days_in(item.title) for item in open_rows):
        _put(draft, section, label, OPEN)


def _put(draft: Draft, section: Section, label: str, times: str) -> None:
    """Give these days a row, and take them out of every other."""
    days, label = days_in(label), _label(label)

    def is_same(item: Item) -> bool:
        return days_in(item.title) == days if days else item.title.casefold() == label.casefold()

    row = next(filter(is_same, section.items), None)
    if row is None:
        row = draft.add_item(section, label)
    draft.write(f"{row.id}.value", times)
    for item in list(section.items):
        had = days_in(item.title)
        if item is not row and had & days:
            if had <= days:
                draft.remove(item)
            else:
                draft.write(f"{item.id}.title", in_words(had - days))
    section.items.remove(row)
    earlier = [i for i in section.items if min(days_in(i.title), default=7) <= min(days, default=7)]
    section.items.insert(len(earlier), row)
