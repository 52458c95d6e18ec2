"""Asking for a section, an entry, pictures or a button."""

from sketch.content import Item, Section, SectionKind
from sketch.understanding import statements
from sketch.understanding.draft import TITLES, UNTIL_FILLED, Draft
from sketch.understanding.facts import read_facts
from sketch.understanding.finding import PART, PRONOUN, kind_named, named
from sketch.understanding.grounding import is_grounded
from sketch.understanding.model import LINE, Model, brief
from sketch.understanding.speech import ON_THE_PAGE, for_visitors, is_telling
from sketch.understanding.values import values_in
from sketch.understanding.words import (
    QUOTE,
    QUOTED,
    as_sentence,
    bare,
    capitalised,
    key_words,
    list_entries,
    pattern,
    unquoted,
    without_article,
)

LONGEST_TITLE = 8  # In words.

ADD = pattern(rf"""(?:add(?: in)?|include|put(?: in| up)?|create|insert|list|show|give (?:me|us|it)
    |(?:make|have|write|do)(?= (?:an?|some\w*) )|(?:how|what) about(?: adding)?|talk about
    |(?:i|we|it|the page)(?:'d| would)?(?: also)? (?:wants?|needs?|like)
    (?= (?:an?|some) (?:[\w-]+ ){{0,3}}(?:{PART}|list|faq|gallery|button)\b| something)
    |there should be|(?=an? (?:new )?section )):? ?\b(?P<what>.+)""")
_SECTION = rf"(?:{PART}|list|line|note|something|text|details|a few words|heading)"
_ABOUT = r"""(?:about|on|for|of|called|named|titled|headed|with|listing|showing|explaining
    |describing|introducing|covering|where|that (?:lists|shows|explains|describes))"""
_NEW = r"(?:(?:an?|another|some|the|new|short|small|little|separate|quick) )*"
TOPICS = (
    pattern(rf"{_NEW}{_SECTION} {_ABOUT} (?P<topic>.+)"),
    pattern(rf"{_NEW}(?P<topic>.+?) {PART}(?P<more>(?:[:,]| with| saying| that| about| for).*)?"),
)
DETAILS = pattern(rf"""(?P<topic>{QUOTE}|.+?)(?::|,? (?:saying|that says|which says|and say|to say
    |explaining|mentioning|listing|including|such as|like|with the (?:text|words))(?: that)?:?
    |,(?= (?:we|i|it|they|you)\b)|(?<=s),(?= (?-i:[A-Z]))| [-–—]) (?P<details>.+)""")
LOOSE_END = pattern(r",? (?:too|as well|now|in|on it|to it|at the (?:bottom|end))$")
DESTINATION = pattern(r"(?P<what>.+) (?:to|in|into|under|on) (?P<where>.+)")
LEADING_PLACE = pattern(
    r"(?:in|under|to|on|for) (?P<where>[^,]+?),? (?P<what>(?:add|say|mention|put|write) .+)"
)
PICTURES = pattern(r"""(?:add|use|put|show|include|here(?:'s| is| are)|i(?:'ve| have)? \w+ed
    |these are|this is) (?:[\w’\x27]+ ){0,3}?
    (?:pictures?|photo(?:graph)?s?|images?|pics?|logo|gallery)\b
    (?:.*?\b(?:of|showing|captioned|with the caption) (?P<caption>.+)|.*)""")
BUTTON = pattern(
    r"an? (?:big )?(?:(?P<before>.+) button|button (?:to|for|saying|that says) (?P<after>.+))"
)
INVITATIONS: dict[SectionKind, str] = {
    "prices": "Tell me the prices, and I’ll list them.",
    "hours": "Tell me the days and times, and I’ll list them.",
    "faq": "Tell me a question and its answer.",
    "contact": "Tell me your phone number, email or address.",
    "pictures": "Attach a picture, then ask me to add it.",
}


def add_pictures(draft: Draft, sentence: str) -> bool:
    if not (match := PICTURES.fullmatch(ON_THE_PAGE.sub("", sentence))):
        return False
    new = [
        digest for digest in dict.fromkeys(draft.attached()) if digest not in draft.content.pictures
    ]
    caption = capitalised(unquoted(match["caption"] or ""))
    if not new and pattern(r"\b(?:that|saying|we|i)\b").search(sentence[3:]):
        return False
    section = draft.section("pictures")
    for digest in new:
        draft.add_item(section, caption if len(new) == 1 else "").picture = digest
    if len(new) != 1 and caption:
        draft.add_text(section, as_sentence(caption))
    if not new:
        draft.remarks.append(INVITATIONS["pictures"])
    return True


def add_there(draft: Draft, sentence: str) -> bool:
    """ "Add scones to the menu", and "In the about section, say that we are twins"."""
    match = LEADING_PLACE.fullmatch(sentence) or DESTINATION.fullmatch(sentence)
    part = named(draft, match["where"]) if match else None
    if not (match and part) or PRONOUN.fullmatch(match["where"]):
        return False
    asked = ADD.fullmatch(match["what"])
    if is_telling(match["what"]):
        words = for_visitors(match["what"])
        if part is not draft.content.first("text") and read_facts(draft, words):
            return True
        draft.add_text(part, as_sentence(words), plainly=True)
    elif not asked or read_facts(draft, asked["what"]):
        return bool(asked)
    elif isinstance(part, Section) and part.kind in ("cards", "prices"):
        statements.add_entries(draft, part, list_entries(asked["what"]))
    else:
        draft.add_text(part, as_sentence(unquoted(asked["what"])), plainly=True)
    return True


def add(draft: Draft, sentence: str, model: Model) -> bool:
    match = ADD.fullmatch(ON_THE_PAGE.sub("", sentence).rstrip("?"))
    if not match or is_telling(sentence):
        return False
    what = LOOSE_END.sub("", match["what"])
    if button := BUTTON.fullmatch(what):
        draft.write("hero.button", capitalised(unquoted(button["before"] or button["after"])))
        return True
    topical = next(filter(None, (shape.fullmatch(what) for shape in TOPICS)), None)
    topic = topical["topic"] + (topical.groupdict().get("more") or "") if topical else what
    split = DETAILS.fullmatch(topic)
    topic, details = (split["topic"], split["details"]) if split else (topic, "")
    if (not topical or values_in(details or topic)) and read_facts(draft, details or topic):
        if details and topical and key_words(topic) - draft.shows() and not kind_named(topic):
            add_topic(draft, topic, "", model)
    elif topical or details or pattern(r"(?:an?|our|my|the) ").match(what) or kind_named(what):
        add_topic(draft, topic, details, model)
    elif statements.is_list(entries := list_entries(what), least=1):
        statements.add_entries(draft, draft.section("cards"), entries)
    else:
        statements.place(draft, as_sentence(unquoted(what)), model)
    return True


def add_topic(draft: Draft, topic: str, details: str, model: Model) -> None:
    """A section under the author's own title, with their details or one line from the model."""
    title = capitalised(pattern(r"^(?:an?|some|the) ").sub("", unquoted(topic)))
    kind = kind_named(without_article(title))
    if kind and kind in INVITATIONS and not details:
        _add_empty(draft, kind, without_article(title))
        return
    if len(title.split()) > LONGEST_TITLE:
        statements.place(draft, as_sentence(f"{title}: {details}" if details else title), model)
        return
    entries = [] if QUOTED.fullmatch(bare(details)) else list_entries(details)
    listing = statements.is_list(entries, least=2)
    part: Section | Item | None = named(draft, title)
    if not isinstance(part, Section) or key_words(title) - key_words(part.title):
        part = draft.add_section("cards" if listing else "text", title)
    if listing and part.kind in ("cards", "prices"):
        statements.add_entries(draft, part, entries)
    elif details:
        draft.add_text(part, as_sentence(unquoted(details)), plainly=True)
    elif not (part.text or part.items):
        line = model.ask(LINE, f"Page: {brief(draft.goal)}\nSection: {title}").line
        own = f"Ask us about {title[0].lower()}{title[1:]}."
        said = f"{draft.goal} {topic} {draft.content.hero.name}"
        draft.add_text(part, as_sentence(line) if is_grounded(line, said) else own)


def _add_empty(draft: Draft, kind: SectionKind, title: str) -> None:
    if draft.content.first(kind) is None:
        own = title.upper().replace("S", "s") if title.lower().startswith("faq") else title
        section = draft.add_section(kind, capitalised(own) or TITLES[kind])
        section.text = UNTIL_FILLED.get(kind, "")
    draft.remarks.append(INVITATIONS[kind])
