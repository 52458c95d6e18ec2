"""Taking a section, an entry, a sentence or every mention of something off the page."""

from sketch.content import Item, Section
from sketch.understanding.draft import KEPT_EDIT, Draft
from sketch.understanding.facts.week import days_in
from sketch.understanding.finding import hero_address, items_of, meant, named, subject
from sketch.understanding.speech import ON_THE_PAGE
from sketch.understanding.words import (
    LIST_SEPARATOR,
    capitalised,
    key_words,
    list_entries,
    pattern,
    sentences,
    word_set,
)
from studio.text import listed, quoted

_OFFER = "do|sell|offer|have|run|stock|serve|make|teach|take|provide"
ORDERS = (
    pattern(r"""(?:remove|delete|erase|get rid of|take (?:out|off|away|down)|cut out|leave out|hide
        |(?:don't|do not|no need to|stop) (?:mention|show|list|say|include)(?:ing)?)
        \s(?P<what>.+)"""),
    pattern(r"(?:take|leave|cut|cross) (?P<what>.+?) (?:out|off|away|down)(?: of)?(?P<where> .+)?"),
)
# These are plain statements unless the page has what they speak of.
HINTS = (
    pattern(r"(?:drop|lose|scrap|ditch|cut|kill|clear|forget(?: about)?|no more) (?P<what>.+)"),
    pattern(r"(?:bin|axe|chop|nix|strike|wipe|junk|trash|dump|omit|skip|pull) (?P<what>the .+)"),
    pattern(
        r"(?:(?:we|i) (?:don't|do not) (?:need|want)|no need for) (?P<what>(?:the|that|an?) .+)"
    ),
    pattern(r"(?P<what>.+?) (?:can|should|has to|needs to) (?:go|come off|be removed|be deleted)"),
    pattern(rf"(?:we|i) no longer (?:(?:{_OFFER}) )?(?P<what>.+)"),
    pattern(rf"""(?:we|i)(?: don't| do not| won't|'re not| are not|'m not)\s
        (?:(?:{_OFFER}|doing|selling|offering|running) )?(?P<what>.+?) (?:any ?more|any longer|now
        |after all)"""),
    pattern(r"(?:we|i) (?:don't|do not|can't) \w+ (?P<what>.+?) (?:any ?more|after all)"),
    pattern(r"(?:we|i) no longer \w+ (?P<what>.+)"),
    pattern(r"(?:we|i)(?:'ve| have)? (?:stopped \w+ing|discontinued|dropped) (?P<what>.+)"),
    pattern(r"(?P<what>.+?) (?:is|are) (?:no longer \w+|discontinued|cancelled|off the menu)"),
)
NEVER = pattern(rf"(?:we|i) (?:don't|do not)(?: actually)? (?:{_OFFER}) (?P<what>.+)")
WHERE = pattern(r" (?:from|in|on|under|off) (?P<where>(?:the|our|my) .+)$")
LOOSE_ENDS = pattern(
    r"(?:,? (?:any ?more|altogether|completely|entirely|again|too|as well))+$|, .*"
)
ABOUT_A_PART = word_set("""
    price question line sentenc mention word note text packag option deal plan offer servic
""")
SO_REMOVE = pattern(r"""(?P<why>.+?)[,;.]?(?: so| and)?(?: please| you can)?
    \s(?:(?:remove|delete|drop) (?:it|that|them|him|her|those|\w+ name)
    |take (?:it|that|them|him|her|those|\w+ name) (?:off|out|down))""")
SUBJECT = pattern(r"(?P<what>.+?) (?:is|are|has|have|was|were|isn't|aren't|left)\b.*")


def remove(draft: Draft, sentence: str) -> bool:
    sentence = ON_THE_PAGE.sub(lambda m: " off" if m[0].startswith(" off") else "", sentence)
    hints = [*HINTS, NEVER] if draft.correcting else [*HINTS]
    if reasoned := SO_REMOVE.fullmatch(sentence):
        sentence, hints = reasoned["why"], [*HINTS, NEVER, SUBJECT]
    for shape in (*ORDERS, *hints):
        if not (match := shape.fullmatch(sentence)):
            continue
        what, where = match["what"], match.groupdict().get("where")
        if (place := WHERE.search(what)) and (named(draft, place[1]) or hero_address(place[1])):
            what, where = what[: place.start()], place[1]
        if _remove_all(draft, what, (where or "").strip(), loosely=shape in ORDERS):
            return True
        if shape is ORDERS[0] or (shape is ORDERS[1] and pattern(r"the\b").match(what)):
            draft.remarks.append(f"I couldn’t find {quoted(subject(what))} on the page.")
            return True
    if reasoned:
        draft.remarks.append("I couldn’t find that on the page.")
    return bool(reasoned)


def _remove_all(draft: Draft, what: str, where: str, *, loosely: bool) -> bool:
    place = named(draft, where) if where else None
    within = hero_address(where) or (place.id if place else "")
    if _remove_one(draft, pattern(r", (?:we|it|they|i)\b.*").sub("", what), within):
        return True
    entries = list_entries(what)
    if [entry for entry in entries if _remove_one(draft, entry, within)]:
        return True
    if loosely and (part := meant(draft, what)):
        draft.remove(part)
        return True
    return False


def _remove_one(draft: Draft, what: str, within: str) -> bool:
    what = LOOSE_ENDS.sub("", what) if "," not in what else what
    if address := hero_address(what):
        draft.write(address, "")
        return True
    part = named(draft, what)
    if part and within and within not in (part.id, draft.section_of(part).id):
        part = None
    if part:
        draft.remove(part)
        worded_as_a_part = subject(what) != what.removeprefix("the ")
        names_a_part = isinstance(part, Section) and (worded_as_a_part or part.kind != "text")
        if within or names_a_part or not key_words(subject(what)) & key_words(part.title):
            return True
    wanted = key_words(pattern(r"^how \w+ ").sub("", subject(what))) - ABOUT_A_PART
    if days_in(what) and not part:
        wanted -= key_words("hours opening open")
    return bool(wanted and _remove_mentions(draft, wanted, within)) or bool(part)


def _remove_mentions(draft: Draft, wanted: set[str], within: str) -> bool:
    found = False
    parts: list[Section | Item] = [*items_of(draft.content), *draft.content.sections]
    for part in parts:
        section = next((s for s in draft.content.sections if s is part or part in s.items), None)
        if section is None or within not in ("", part.id, section.id):
            continue
        if wanted <= key_words(f"{part.title} {getattr(part, 'value', '')}"):
            draft.remove(part)
        elif (kept := _without(part.text, wanted)) == part.text:
            continue
        elif not kept and (section.kind in ("text", "faq") or part in section.items):
            _remove_or_clear(draft, section, part)
        else:
            draft.write(f"{part.id}.text", kept, plainly=not found or bool(within))
        found = True
    return _remove_from_hero(draft, wanted, within, plainly=not found) or found


def _remove_or_clear(draft: Draft, section: Section, part: Section | Item) -> None:
    if section.kind == "prices":
        draft.write(f"{part.id}.text", "")
    elif f"{part.id}.title" in draft.content.edited:
        draft.write(f"{part.id}.text", "")
        draft.remarks.append(KEPT_EDIT)
    else:
        draft.remove(part)


def _remove_from_hero(draft: Draft, wanted: set[str], within: str, *, plainly: bool) -> bool:
    hero, found = draft.content.hero, False
    for field in ("tagline", "audience", "headline"):
        text, address = getattr(hero, field), f"hero.{field}"
        if within in ("", address) and (kept := _without(text, wanted)) != text:
            if field == "headline":  # A page cannot do without one.
                kept = kept or hero.name or "Welcome"
            draft.write(address, kept, plainly=plainly)
            found = True
    return found


def _without(text: str, wanted: set[str]) -> str:
    """Drops each sentence that mentions it, or only its entry where the sentence is a list."""
    for sentence in sentences(text):
        if wanted <= key_words(sentence):
            text = text.replace(sentence, _list_without(sentence, wanted)).replace("  ", " ")
    return text.strip()


def _list_without(sentence: str, wanted: set[str]) -> str:
    entries = LIST_SEPARATOR.split(sentence.rstrip(".!"))
    kept = [entry for entry in entries if not wanted <= key_words(entry)]
    if len(kept) in (0, len(entries)):
        return ""
    if pattern(r"(?:we|i|there|it|you|they|our)\b").match(kept[0]):
        kept[0] = capitalised(kept[0])
    elif kept[0] != entries[0]:  # The first entry also holds the start of the sentence.
        start = pattern(rf".*\b(?:{_OFFER}|repair|fix|bake|are|include)\b").match(entries[0])
        if not start:
            return ""
        kept[0] = f"{start[0]} {kept[0]}"
    end = "." if sentence.endswith((".", "!")) else ""
    return listed(kept) + end
