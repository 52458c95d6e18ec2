"""Phone numbers, email and street addresses, websites and social accounts."""

import re

from sketch.content import Channel, Section
from sketch.understanding.draft import Draft
from sketch.understanding.values import EMAIL, PHONE, WEBSITE
from sketch.understanding.words import bare, capitalised, pattern

DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_DIGIT = rf"(?:(?:double|triple) )?(?:oh|{'|'.join(DIGITS)})\b"
SPOKEN_PHONE = pattern(rf"\b{_DIGIT}(?:,?[ -]{_DIGIT}){{5,}}")
SPOKEN_EMAIL = pattern(r"\b(\w+(?: dot \w+|\.\w+)*) at ((?:\w+ ){0,2}?[\w-]+(?: dot \w+|\.\w+)+)")
NOT_A_PHONE = pattern(
    r"\b(?:charity|company|vat|licen[cs]e|registration|registered|account|isbn)\b"
)

NETWORKS = "Instagram|Facebook|TikTok|Twitter|YouTube|LinkedIn|Pinterest|Bluesky|Mastodon|Etsy"
HANDLE = pattern(rf"""(?<![\w.])@[\w.]*\w
    |\b(?:{NETWORKS})(?: handle| name| page| account)?(?: is| as| at|:) (?P<name>[\w.]*\w)$""")

_STREET = """street|st|road|rd|lane|ln|avenue|ave|way|drive|close|place|square|terrace|crescent|row
    |court|gardens|hill|parade|boulevard|blvd|quay|wharf|yard|walk|mews|highway|broadway|estate"""
_NOT_A_NAME = r"(?!(?:minutes?|miles?|hours?|from|the|of|to|and|in|on|we|am|pm|a|pounds)\b)"
_BUILDING = r"(?:(?:unit|flat|suite|number|no\.) (?:\w+,? )??)?"
_NUMBERED = rf"{_BUILDING}\d+[a-z]?,? (?:{_NOT_A_NAME}[\w.’\x27-]+ ){{1,3}}(?:{_STREET})\b"
_ONWARDS = r"""(?:(?!,? (?:and|but|so|just|right|next|near|opposite|behind|above|by|now|from|every
    |on|at|if|which|where|open|call|phone|tel|email|not|instead)\b|[;!?(]| [-–—] ).)*"""
ADDRESSES = (
    pattern(rf"(?<![\w£$€:.])(?P<address>{_NUMBERED}{_ONWARDS})"),
    pattern(rf"""(?<!mail )(?<!web )(?<!site )\baddress(?: is(?: now)?| to| should be|:)\s
        (?P<address>\w{_ONWARDS})"""),
    pattern(rf"""\b(?:we're|we are|i'm|i am|find (?:us|me)|located|based|moved|visit us)(?: now)?\s
        (?:at|on|to) (?P<address>(?:{_BUILDING}\d+,? (?-i:[A-Z])|(?:unit|suite) \d
        |(?:the )?(?:{_NOT_A_NAME}[\w’\x27]+ ){{1,3}}(?:{_STREET})\b){_ONWARDS})"""),
)
SHAPES: tuple[tuple[Channel, re.Pattern[str]], ...] = (
    ("email", pattern(EMAIL)),
    ("website", pattern(WEBSITE)),
    ("social", HANDLE),
    ("phone", pattern(PHONE)),
    *(("address", shape) for shape in ADDRESSES),
)
LABELS: dict[Channel, str] = {"phone": "WhatsApp|Mobile|Fax", "social": NETWORKS}


def read_contact(draft: Draft, clause: str) -> tuple[Section, str] | None:
    """The contact section, if the clause had details for it, and the rest of the clause."""
    rest, given = clause, set()
    for channel, shape in SHAPES:
        if channel == "phone" and NOT_A_PHONE.search(rest):
            continue
        while match := shape.search(rest):
            group = match.lastgroup or 0
            label = _label(channel, rest[: match.start(group)], rest[match.end(group) :])
            value = bare(match[group])
            _set(draft, channel, label, value, another=draft.adding or label in given)
            given.add(label)
            rest = f"{rest[: match.start()]};{rest[match.end() :]}"
    return (draft.section("contact"), rest) if given else None


def written_out(sentence: str) -> str:
    """Dictated phone numbers and email addresses, as they are written."""
    sentence = SPOKEN_PHONE.sub(lambda match: _digits(match[0]), sentence)
    if re.search(r"\b(?:e-?mail|write to)\b", sentence, re.IGNORECASE) and "@" not in sentence:
        at = pattern(r"\b(us|me) at\b").sub(r"\1 on", sentence)
        if SPOKEN_EMAIL.search(at):
            return SPOKEN_EMAIL.sub(
                lambda m: f"{m[1]}@{m[2]}".replace(" dot ", ".").replace(" ", "").lower(), at
            )
    return sentence


def _digits(spoken: str) -> str:
    digits, times = "", 1
    for word in re.findall(r"\w+", spoken.lower().replace("oh", "zero")):
        if word in DIGITS:
            digits += str(DIGITS.index(word)) * times
        times = {"double": 2, "triple": 3}.get(word, 1)
    return digits


def _label(channel: Channel, before: str, after: str) -> str:
    near = f"{before.rpartition(';')[2]} {after[:16] if channel == 'social' else ''}".casefold()
    names = LABELS[channel].split("|") if channel in LABELS else []
    usual = "Follow us" if channel == "social" else channel.capitalize()
    return next((name for name in names if name.casefold()[:5] in near), usual)


def _set(draft: Draft, channel: Channel, label: str, value: str, *, another: bool) -> None:
    section = draft.section("contact")
    value = capitalised(value) if channel == "address" else value
    alike = [item for item in section.items if item.channel == channel]
    if any(item.value == value for item in alike):
        return
    same = [item for item in alike if item.title == label]
    if draft.changing or label == channel.capitalize():
        same = same or (alike if channel != "social" else [])
    if same and not another:
        old = same[0].value
        draft.write(f"{same[0].id}.value", value)
        if old and old.casefold() not in value.casefold():
            draft.replace(old, value)
    else:
        draft.add_item(section, label, value).channel = channel
