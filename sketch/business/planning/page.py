"""The page, opened as one that is talked through would be. It also holds the business's facts."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel

from sketch import look, routing, understanding
from sketch.business.planning.intake import BY_FORM, Inbox
from sketch.business.planning.tables import CHAT_BUTTON
from sketch.business.reading.wishes import Wishes
from sketch.connections import sections
from sketch.content import ChatButton, Content, Hero, Item, Section
from sketch.rendering import check_page
from sketch.routing.wishes import read_wishes
from sketch.scope import Scope
from sketch.understanding.commands.documents import COLUMN_GAP, MARKS
from sketch.understanding.draft import UNTIL_FILLED
from sketch.understanding.facts import read_facts
from sketch.understanding.opening import FIRST_BUTTON
from sketch.understanding.values import values_in
from sketch.understanding.words import as_sentence, bare, key_words, pattern, sentences
from studio.engines.session import ModelSession

MOST_FILE_LINES = 60
LONGEST_FILE_LINE = 80
LONGEST_FACT = 2_000
LABELS = key_words("price open closed phone email address website social contact")
THE_LOOK = pattern(r"\b(?:in|with|that(?:'s| is| looks| feels)|make it|it should (?:be|look)) (.+)")


class Sketch(BaseModel):
    """A page without its form and its chat, which follow from the tables."""

    content: Content
    style: look.Style
    goal: str
    written: list[str] = []  # The model's own sentences, which are nobody's facts.
    told: list[str] = []  # The author's sentences, for as long as the page agrees with them.


def plan_page(model: ModelSession, wishes: Wishes) -> Sketch:
    goal = wishes.trade or wishes.name or "our business"
    draft = understanding.Draft(Content(), goal=goal)
    said = "\n".join([goal, *wishes.facts])
    understanding.open_page(draft, said, understanding.Model(model))
    content = draft.content
    if wishes.name:
        draft.write("hero.name", wishes.name)
    cards = [item.title for s in content.sections if s.kind == "cards" for item in s.items]
    written = [*cards, *_not_said(content, said)]
    for line in list(_lines_with_facts(wishes.brief.references))[:MOST_FILE_LINES]:
        read_facts(draft, line)
    content.sections = [
        s for s in content.sections if s.items or s.text not in UNTIL_FILLED.values()
    ]

    style = look.first_style(goal)
    for found in filter(None, map(THE_LOOK.search, wishes.english("page"))):
        granted, rest = read_wishes(bare(found[1]))
        style = look.apply(style, granted)[0] if len(key_words(rest)) <= 1 else style
    check_page(content.checked(), style)
    told = [as_sentence(fact) for fact in wishes.facts if fact.strip()]
    return Sketch(content=content.checked(), style=style, goal=goal, written=written, told=told)


def revise_page(model: ModelSession, before: Sketch, text: str) -> tuple[Sketch, list[str]]:
    """Also returns what there is to say beyond the difference in words."""
    content, style, remarks = before.content.model_copy(deep=True), before.style, []
    draft = understanding.Draft(content, goal=before.goal, said=text)
    words = "\n".join(filter(None, content.texts().values()))
    for step in routing.route(text, Scope(goal=before.goal), words):
        match step:
            case routing.Look(wishes=wishes):
                style, reply = look.apply(style, wishes)
                remarks.append(reply)
            case routing.Audience(audience=audience):
                understanding.address(draft, audience)
            case routing.Content(text=phrase):
                understanding.understand(draft, phrase, understanding.Model(model))
    content = draft.content.checked()
    check_page(content, style)
    written = [*before.written, *_not_said(content, f"{text} {words}")]
    now = content.texts()
    gone = [
        old for address, old in before.content.texts().items() if old not in now.get(address, "")
    ]
    told = [fact for fact in before.told if not any(_overlaps(fact, old) for old in gone)]
    changes = {"content": content, "style": style, "written": written, "told": told}
    return before.model_copy(update=changes), [*remarks, *draft.remarks]


def connected(sketch: Sketch, inbox: Inbox, chat: ChatButton | None) -> Content:
    """The page as it is published."""
    content, said = sketch.content.model_copy(deep=True), inbox.intake.worded
    section = sections.form_section(
        inbox.table,
        [field for field, _ in inbox.asked],
        title=said(inbox.purpose.heading),
        button=said(inbox.purpose.form.button),
        thanks=said(inbox.purpose.form.thanks),
        fixed=inbox.arriving_by(BY_FORM),
    )
    assert section.form
    for shown, (_, asked) in zip(section.form.fields, inbox.asked, strict=True):
        shown.required = asked.required
    sections.place(content, section)
    if content.hero.button in ("", FIRST_BUTTON):
        content.hero.button = section.title
    content.assistant = chat and chat.model_copy(update={"button": said(CHAT_BUTTON)})
    return content.checked()


def facts_on(sketch: Sketch) -> list[str]:
    """What the author has told visitors, as sentences that an assistant can pass on."""
    shown = [text for text in _statements(sketch.content) if text not in sketch.written]
    for section in sketch.content.sections:
        shown += [_as_fact(section, item) for item in section.items if section.kind != "cards"]
    facts = [_what_it_is(sketch.content.hero), *sketch.told]
    facts += [fact for fact in shown if not any(_says_all_of(one, fact) for one in sketch.told)]
    return list(dict.fromkeys(as_sentence(fact)[:LONGEST_FACT] for fact in facts if fact))


def _what_it_is(hero: Hero) -> str:
    tagline = bare(hero.tagline)
    if not tagline or pattern("welcome to |our business$").match(tagline):
        return ""
    if hero.name and pattern(r"an? ").match(tagline):
        return f"{hero.name} is {tagline[0].lower()}{tagline[1:]}"
    stands_alone = pattern(r"(?:i|we)\b").match(tagline) or hero.name in tagline
    return tagline if stands_alone else f"{hero.name}: {tagline}"


def _says_all_of(sentence: str, fact: str) -> bool:
    return key_words(fact) - LABELS <= key_words(sentence)


def _overlaps(sentence: str, text: str) -> bool:
    figures = {value for _, value in values_in(text)} & {value for _, value in values_in(sentence)}
    return bool(figures or (key_words(text) - LABELS and _says_all_of(sentence, text)))


def _not_said(content: Content, said: str) -> list[str]:
    known = key_words(said)
    return [text for text in _statements(content) if key_words(text) - known]


def _statements(content: Content) -> Iterator[str]:
    for section in content.sections:
        if section.text not in UNTIL_FILLED.values():
            yield from sentences(section.text)
        if section.kind == "cards":
            yield from (": ".join(filter(None, [one.title, one.text])) for one in section.items)


def _as_fact(section: Section, item: Item) -> str:
    if section.kind == "faq":
        return f"{item.title} {item.text}" if item.text else ""
    if not item.value:
        return ""
    if section.kind == "hours" and item.value == "Closed":
        fact = f"We are closed on {item.title}"
    elif section.kind == "hours":
        days = pattern(r"^(every|week|daily)").sub(lambda word: word[0].lower(), item.title)
        fact = " ".join(filter(None, ["We are open", days and f"{days},", item.value]))
    else:
        fact = f"{item.title or (item.channel or section.title).capitalize()}: {item.value}"
    return f"{fact}. {item.text}" if item.text else fact


def _lines_with_facts(references: Sequence[str]) -> Iterator[str]:
    """Prices and hours only. A file may as well list customers, who must stay private."""
    for text in references:
        kinds = [kind for kind, _ in values_in(text)]
        if max(kinds.count("email"), kinds.count("phone")) > 1:
            continue
        for line in text.splitlines():
            line = bare(COLUMN_GAP.sub(" ", MARKS.sub("", line)))
            found = {kind for kind, _ in values_in(line)}
            is_prose = len(line) > LONGEST_FILE_LINE or pattern(r"\S,\S*[a-z$£€]").search(line)
            if found & {"money", "day"} and not found & {"email", "phone"} and not is_prose:
                yield line
