"""A page's words while a phrase changes them. Every change goes through one of these patches."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from sketch.content import MAX_PARAGRAPH, Content, Item, Section, SectionKind
from sketch.scope import Question
from sketch.understanding.words import capitalised, key_words, pattern, whole

ABOUT = "About"
TITLES: dict[SectionKind, str] = {
    "text": ABOUT,
    "cards": "What we offer",
    "prices": "Prices",
    "pictures": "Pictures",
    "hours": "Opening hours",
    "faq": "Questions",
    "contact": "Contact",
}
# What a section says while it waits for its first entry.
UNTIL_FILLED: dict[SectionKind, str] = {
    "prices": "Ask us for our current prices.",
    "hours": "Ask us when we are open.",
    "faq": "Have a question? Just ask.",
    "contact": "We would love to hear from you.",
}
CLOSING: tuple[SectionKind, ...] = ("prices", "list", "pictures", "hours", "faq", "form", "contact")
KEPT_EDIT = "I left the words that you edited by hand."

CORRECTING = pattern(r"""\b(?:actually|sorry|i meant?|correction|my mistake|oops|instead|wrong
    |should (?:be|say|have)|make (?:that|it)|scratch that)\b|^(?:no|wait)\b""")
CHANGING = pattern(r"""\b(?:now(?:adays)?|these days|new|chang\w+|updat\w+|moved|raise|lower
    |increase|reduce|(?:gone|going|went) (?:up|down))\b|\b(?:make|set) the\b""")
ADDING = pattern(r"\b(?:also|too|as well|another|second|additional)\b")


@dataclass
class Draft:
    content: Content
    goal: str = ""
    said: str = ""  # The phrase as it came, with the words that show it to be a correction.
    frozen: frozenset[str] = frozenset()  # Edited by hand since the phrase was said.
    earlier: Callable[[], Content] = Content  # The page before its last change.
    attached: Callable[[], list[str]] = list  # The digests of attached pictures.
    documents: Callable[[], list[str]] = list  # The words of attached texts and PDFs.
    remarks: list[str] = field(default_factory=list)  # For the reply.
    # Deals with a sentence about a form, a list of records or the agent, and says whether it did.
    connect: Callable[["Draft", str], bool] = lambda draft, sentence: False
    question: Question | None = None  # Asked when several tables or agents would do.
    choice: str = ""  # The answer to it.

    @cached_property
    def adding(self) -> bool:
        return bool(ADDING.search(self.said))

    @cached_property
    def correcting(self) -> bool:
        return bool(CORRECTING.search(self.said)) and not self.adding

    @cached_property
    def changing(self) -> bool:
        return self.correcting or (bool(CHANGING.search(self.said)) and not self.adding)

    @cached_property
    def _earlier_texts(self) -> dict[str, str]:
        return self.earlier().texts()

    def recent(self) -> list[str]:
        """The ids of the parts that were last changed, which "it" and "that" may mean."""
        earlier = self._earlier_texts
        changed = (at for at, text in self.content.texts().items() if earlier.get(at, "") != text)
        return list(dict.fromkeys(address.partition(".")[0] for address in changed))

    def shows(self) -> set[str]:
        return key_words(" ".join(self.content.texts().values()))

    def write(self, address: str, text: str, *, plainly: bool = True) -> None:
        """Unless the phrase `plainly` means this text, an edit by hand outranks it."""
        if address in self.frozen or (not plainly and address in self.content.edited):
            self.remarks.append(KEPT_EDIT)
        else:
            self.content.write(address, text)

    def replace(self, old: str, new: str, *, within: str = "", plainly: bool = False) -> None:
        """Replace words all over the page, or in one part."""
        finder = whole(old)
        for address, text in self.content.texts().items():
            if address.startswith(within) and finder.search(text):
                changed = finder.sub(lambda at: capitalised(new) if at.start() == 0 else new, text)
                self.write(address, changed, plainly=plainly)

    def section(self, kind: SectionKind) -> Section:
        """The first section of this kind, which is added if there is none."""
        return self.content.first(kind) or self.add_section(kind, TITLES[kind])

    def add_section(self, kind: SectionKind, title: str) -> Section:
        """It goes above the practical details that close a page."""
        sections = self.content.sections
        below = CLOSING[CLOSING.index(kind) + 1 :] if kind in CLOSING else CLOSING
        place = len(sections)
        while place and sections[place - 1].kind in below:
            place -= 1
        sections.insert(place, section := Section(kind=kind))
        self.write(f"{section.id}.title", title)
        return section

    def add_item(self, section: Section, title: str, value: str = "", text: str = "") -> Item:
        section.items.append(item := Item())
        for name, words in (("title", title), ("value", value), ("text", text)):
            self.write(f"{item.id}.{name}", words)
        if section.text == UNTIL_FILLED.get(section.kind):
            section.text = ""
        return item

    def can_extend(self, part: Section | Item, text: str) -> bool:
        fits = len(part.text) + len(text) < MAX_PARAGRAPH
        return fits and f"{part.id}.text" not in self.content.edited

    def add_text(self, part: Section | Item, text: str, *, plainly: bool = False) -> None:
        """Add to a part's words. Where they were edited by hand, it goes in a new section."""
        if text.casefold() in part.text.casefold():
            return
        address = f"{part.id}.text"
        if not (self.can_extend(part, text) or (plainly and address not in self.frozen)):
            notes = (each for each in self.content.sections if each.title == "Good to know")
            free = next((each for each in notes if self.can_extend(each, text)), None)
            part = free or self.add_section("text", "Good to know")
        kept = "" if part.text in UNTIL_FILLED.values() else part.text
        self.write(f"{part.id}.text", f"{kept} {text}")

    def section_of(self, part: Section | Item) -> Section:
        return next(each for each in self.content.sections if each is part or part in each.items)

    def remove(self, part: Section | Item) -> None:
        """A section goes along with its last entry."""
        ids = {part.id, *(item.id for item in getattr(part, "items", []))}
        if any(address.partition(".")[0] in ids for address in self.frozen):
            self.remarks.append(KEPT_EDIT)
            return
        section = self.section_of(part)
        section.items = [item for item in section.items if item is not part]
        if part is section or not (section.items or section.text):
            self.content.sections.remove(section)
