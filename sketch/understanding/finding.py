"""Which part of the page some words mean."""

from collections.abc import Iterator

from sketch.content import Channel, Content, Item, Section, SectionKind
from sketch.understanding.draft import Draft
from sketch.understanding.words import key_words, pattern, unquoted, without_article
from studio.engines import embeddings

ALIKE_ENOUGH = 0.7

PART = r"(?:section|part|bit|block|paragraph|card|entry|item|area|box|page|stuff|info(?:rmation)?)"
WRAPPING = pattern(rf"""^(?:(?:whole|entire|old|that|this) )*
    (?:(?:{PART}|line|sentence|text|note|mentions?|references?|anything|everything|words)
    \s(?:about|on|of|to|with|for|called|named|titled|saying|that says|where it says) )?
    |(?: {PART})+$""")
HERO_NAMES = {
    "tagline": pattern(r"""sub-? ?(?:title|heading|head|headline)|tag ?line|strap ?line|slogan|motto
        |intro(?:duction)?(?: line| text)?
        |(?:line|text|words|sentence) (?:under(?:neath)?|below|beneath)
        (?: it| that| the (?:main )?(?:headline|heading|title))?
        |under the (?:headline|heading|title)"""),
    "headline": pattern(r"""(?:(?:main|big|top|page|page's|site|hero) )*
        (?:headline|heading|title|header)(?: (?:at the top|of the page|text))?|at the top"""),
    "button": pattern(r"(?:\w+ )?button(?: text| label)?|call to action"),
    "name": pattern(r"(?:(?:business|shop|company|site|brand)(?:'s)? )?name"),
}
KIND_NAMES: dict[SectionKind, str] = {
    "prices": r"prices?(?: list)?|pricing|rates|fees|costs|tariffs?|menu",
    "hours": r"(?:opening|business|open) (?:hours|times)|hours|times",
    "faq": r"faqs?|(?:frequently asked |common )?questions(?: and answers)?|q ?(?:&|and) ?a",
    "pictures": r"(?:photo |picture |image )?gallery|pictures|photos|photographs|images",
    "contact": r"contacts?(?: details| info(?:rmation)?| us)?|get in touch",
    "cards": r"cards|services|offers|offerings",
    "form": r"(?:[\w-]+ )?form",
    "list": r"list|table",
}
CHANNEL_NAMES: dict[Channel, str] = {
    "phone": r"(?:(?:tele)?phone|mobile|contact)(?: number)?|number",
    "email": r"e-?mail(?: address)?",
    "address": r"(?:street |postal )?address|location",
    "website": r"web ?site(?: address| link)?|web address|link",
}
PRONOUN = pattern(r"it|that|this|them|those|(?:that|this|the last) (?:one|bit|part|section)")
ORDINALS = {"first": 0, "top": 0, "second": 1, "third": 2, "fourth": 3, "last": -1, "bottom": -1}
COUNTED = pattern(
    rf"({'|'.join(ORDINALS)}) (section|paragraph|card|question|picture|photo|image|price)"
)
COUNTED_KINDS: dict[str, SectionKind] = {"card": "cards", "question": "faq", "price": "prices"}


def subject(words: str) -> str:
    """ "the bit about our parking" is about "parking"."""
    plain = WRAPPING.sub("", without_article(unquoted(words)))
    return without_article(unquoted(plain))


def hero_address(words: str) -> str | None:
    words = without_article(unquoted(words))
    return next((f"hero.{f}" for f, name in HERO_NAMES.items() if name.fullmatch(words)), None)


def kind_named(words: str) -> SectionKind | None:
    return next((k for k, name in KIND_NAMES.items() if pattern(name).fullmatch(words)), None)


def items_of(content: Content) -> Iterator[Item]:
    return (item for section in content.sections for item in section.items)


def named(draft: Draft, words: str) -> Section | Item | None:
    """The part that the words name outright: by title, kind or position, or as "that"."""
    content, topic = draft.content, subject(words)
    if PRONOUN.fullmatch(unquoted(words)):
        recent = [part for part_id, part in content.parts() if part_id in draft.recent()]
        part = next((each for each in recent if isinstance(each, Section | Item)), None)
        return draft.section_of(part) if part and "section" in words else part
    if counted := COUNTED.fullmatch(without_article(unquoted(words))):
        return _counted(content, ORDINALS[counted[1].lower()], counted[2].lower())
    parts: list[Section | Item] = [*content.sections, *items_of(content)]
    for part in parts:
        same = topic.casefold().removesuffix(" us") == part.title.casefold().removesuffix(" us")
        if topic and (same or key_words(topic) == (key_words(part.title) or None)):
            return part
    if (kind := kind_named(topic)) and (section := content.first(kind)):
        return section
    channels = [each for each, name in CHANNEL_NAMES.items() if pattern(name).fullmatch(topic)]
    return next((item for item in items_of(content) if item.channel in channels), None)


def meant(draft: Draft, words: str) -> Section | Item | None:
    """As `named`, or else the part that mentions the words, or is nearest in meaning."""
    if part := named(draft, words):
        return part
    parts: list[Section | Item] = [*draft.content.sections, *items_of(draft.content)]
    if wanted := key_words(subject(words)):
        for field in ("title", "text"):
            for part in parts:
                if wanted <= key_words(getattr(part, field)):
                    return part
    return nearest(subject(words), parts)


def nearest(words: str, parts: list[Section | Item]) -> Section | Item | None:
    parts = [part for part in parts if part.title]
    if not (words and parts and embeddings.available()):
        return None
    rows = embeddings.embed([words, *(part.title for part in parts)])
    likeness = rows[1:] @ rows[0]
    return parts[int(likeness.argmax())] if likeness.max() >= ALIKE_ENOUGH else None


def _counted(content: Content, index: int, noun: str) -> Section | Item | None:
    section = content.first(COUNTED_KINDS.get(noun, "pictures"))
    among = content.sections if noun == "section" else section.items if section else []
    if noun == "paragraph":
        among = [each for each in content.sections if each.kind == "text"]
    return among[index] if among and index < len(among) else None
