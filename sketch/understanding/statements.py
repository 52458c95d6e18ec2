"""Something that the page should say. It goes on in the author's words; the model says where."""

from sketch.content import Item, Section
from sketch.understanding.draft import ABOUT, Draft
from sketch.understanding.grounding import is_grounded
from sketch.understanding.model import PLACE, Model, brief
from sketch.understanding.values import values_in
from sketch.understanding.words import (
    bare,
    capitalised,
    key_words,
    list_entries,
    pattern,
    unquoted,
)

LONGEST_ENTRY = 4  # In words.
LONGEST_CARD = 240
CROWDED = 12  # With this many sections, a statement no longer gets one of its own.

OFFERING = pattern(r"""(?:(?:we|i)(?: also| mainly| mostly)? (?:sell|offer|do|stock|serve|provide)
    |(?:our|my) (?:services|products|specialities) (?:are|include)):? (?P<list>.+)""")
ABOUT_OPENING = pattern(r"\bwe(?:'re| are|'ll be| will be| stay)? (?:closed?|shut|open(?! to\b))\b")
NOT_A_THING = pattern(r"""\b(?:we|i|you|it|they|is|are|not|no|can|will|in|on|at|to|from|with|by|all
    |every|but|too|well)\b""")


def place(draft: Draft, text: str, model: Model) -> None:
    if bare(text).casefold() in "\n".join(draft.content.texts().values()).casefold() and (
        len(text.split()) > 2
    ):
        return
    offering = OFFERING.fullmatch(bare(text))
    entries = list_entries(offering["list"]) if offering else []
    if is_list(entries, least=3) and add_entries(draft, draft.section("cards"), entries):
        return
    hours = draft.content.first("hours")
    if hours and ABOUT_OPENING.search(text):
        draft.add_text(hours, text)
        return
    answer = model.ask(PLACE, brief(text))
    heading = _heading(answer.heading, text)
    if home := _home(draft, heading, text):
        draft.add_text(home, text)
    elif heading and answer.kind == "offer" and len(text) <= LONGEST_CARD:
        draft.add_item(draft.section("cards"), heading, text=text)
    elif heading and answer.kind != "story" and len(draft.content.sections) < CROWDED:
        draft.add_text(draft.add_section("text", heading), text)
    else:
        draft.add_text(_about(draft, heading, text), text)


def is_list(entries: list[str], *, least: int) -> bool:
    return len(entries) >= least and not any(
        len(entry.split()) > LONGEST_ENTRY or NOT_A_THING.search(entry) for entry in entries
    )


def add_entries(draft: Draft, section: Section, entries: list[str]) -> bool:
    """Returns whether any was new."""
    had = {item.title.casefold() for item in section.items}
    titles = [capitalised(pattern(r"^(?:an?|some|the) ").sub("", unquoted(e))) for e in entries]
    new = [title for title in dict.fromkeys(titles) if title.casefold() not in had]
    for title in new:
        draft.add_item(section, title)
    return bool(new)


def _heading(proposed: str, text: str) -> str:
    """The model's heading, unless it adds a fact, or repeats one that may be corrected later."""
    own = {word.casefold(): word for word in bare(text).split()[1:]}
    heading = capitalised(" ".join(own.get(w, w) for w in bare(proposed).casefold().split()))
    return heading if is_grounded(heading, text) and not values_in(heading) else ""


def _home(draft: Draft, heading: str, text: str) -> Section | Item | None:
    """A part that is already about this."""
    wanted, said = key_words(heading), key_words(text)
    for section in draft.content.sections:
        parts: list[Section | Item] = [section] if section.kind != "cards" else []
        parts += section.items if section.kind in ("cards", "prices") else []
        for part in parts:
            title = key_words(part.title)
            about_it = title and (title == wanted or (title <= said and title & wanted))
            if about_it and draft.can_extend(part, text):
                return part
    return None


def _about(draft: Draft, heading: str, text: str) -> Section:
    for section in draft.content.sections:
        if section.title.startswith(ABOUT) and draft.can_extend(section, text):
            return section
    taken = any(section.title == ABOUT for section in draft.content.sections)
    return draft.add_section("text", heading or ("More about us" if taken else ABOUT))
