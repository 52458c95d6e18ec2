"""What the scope puts on a page: its first goal, who it is for, and an idea that was parked."""

from sketch.understanding import phrases, statements
from sketch.understanding.commands import additions, texts
from sketch.understanding.draft import ABOUT, UNTIL_FILLED, Draft
from sketch.understanding.facts import read_facts
from sketch.understanding.finding import kind_named
from sketch.understanding.grounding import is_grounded
from sketch.understanding.languages import language_of
from sketch.understanding.model import OPENING, Model, Opening, brief
from sketch.understanding.speech import request
from sketch.understanding.values import values_in
from sketch.understanding.words import (
    QUOTE,
    as_sentence,
    bare,
    capitalised,
    key_words,
    pattern,
    sentences,
    split_outside_quotes,
    unquoted,
    without_article,
)

LONGEST_HEADLINE = 12  # In words.
FIRST_BUTTON = "Find out more"

_SITE = r"(?:web ?site|(?:web|home|landing) ?page|page|site|one-pager|something(?: online)?)"
WANTING = pattern(rf"""^(?:.*?\b{_SITE}(?: is| will be| should be)?\s
    (?:for|about|to (?:promote|advertise|show off|showcase|announce)|promoting|advertising)
    |(?:make|change|turn|switch) (?:it|this)(?: to be)? (?:about|into|for|to)|it's (?:for|about)
    |(?:start (?:again|over)|switch)(?: with| to)) """)
JUST_WANTING = pattern(rf"""(?:,|,? and|,? so|^| (?=(?:i|we) (?:need|want)))\s?
    (?:(?:i|we)(?:'d| would)? )?(?:really )?
    (?:need|want|like|could do with|(?:can you )?(?:make|build|create)(?: me| us)?)
    (?: to (?:make|build|have|create))?(?: an?)? (?:\w+ ){{0,2}}{_SITE}
    (?: for (?:it|that|this|us|them))?$""")
PROMOTING = pattern(r"^(?:advertise|promote|show off|showcase) ")
DOING = pattern(r"^(?:sell|add|offer|do|have|show|list|mention|include)(?:ing)? ")
# Why the author is here, which is not for visitors.
BACKSTAGE = pattern(rf"""\b(?:need|want|ought to have|could do with|should (?:get|have))
    \s(?:\w+ ){{0,3}}{_SITE}\W*$
    |\b(?:i|we)(?:'m|'re| am| are) (?:fed up|sick of|tired of|no good|not very techn)
    |\bnever (?:done|made|had) (?:this|one|a {_SITE})|\bhere (?:i am|we are)\b""")
GREETING = pattern(r"^(?:hi|hello|hey|good \w+)(?: there)?(?:[,!] ?|$)")
_PROPER = r"(?-i:[A-Z][\w’\x27&-]*(?: (?:(?:and|of|the|on|&|n) )*[A-Z][\w’\x27&-]*)*)"
NAMES = (
    pattern(rf""",? (?:(?:it's|which is|that's) )?(?:called|named) (?P<name>{QUOTE}|{_PROPER}
        |.+?(?=,| in | that | and we |$))"""),
    pattern(rf"^(?P<name>(?!I\b|We\b|My\b|Our\b){_PROPER}), (?=an? |my |our |the )"),
    pattern(rf"^(?:my|our) [a-z -]+?(?P<cut>,? (?P<name>(?!I\b){_PROPER}))(?=,|$| in )"),
)
ONLY_A_NAME = pattern(rf"(?:the )?(?=\S+ ){_PROPER}")
A_PLACE_OR_KIND = pattern(r"\b(?:in|at|of|near|for|on|to|from|around|and|as|with)$")
RETURNING = pattern(r"""^.*?\b(?:add|put|include|bring(?: back)?|do|have|want|show|need|ready for)
    \s(?P<what>.+?)(?: (?:back|on|onto|to|in|into|up|now|right now|after all|today|again)\b.*)?$""")


def open_page(draft: Draft, text: str, model: Model) -> None:
    """The model writes a headline, a sentence and three cards. All else is the author's."""
    goal = draft.goal
    words, others = _what_it_is(goal, text)
    name, words = _take_name(words)
    opening = model.ask(OPENING, brief(words or goal))
    if not name and ONLY_A_NAME.fullmatch(words):
        name, words = capitalised(words), f"Welcome to {words}"
    said = f"{goal} {text}"
    draft.content.language = language_of(text)
    subject = capitalised(without_article(_take_name(goal)[1] or goal))
    own = " ".join(subject.split()[:LONGEST_HEADLINE])
    headline = bare(opening.headline) if is_grounded(opening.headline, said) else own
    for field, value in (("headline", capitalised(headline)), ("tagline", _welcome(words))):
        if not getattr(draft.content.hero, field):
            draft.write(f"hero.{field}", value, plainly=False)
    if name:
        texts.set_name(draft, name)
    if draft.content.language == "en" and not draft.content.hero.button:
        draft.write("hero.button", FIRST_BUTTON, plainly=False)
    _add_sections(draft, opening, said)
    for statement in phrases.read(draft, "\n".join(others), model):
        draft.add_text(draft.section("text"), statement)


def address(draft: Draft, audience: str) -> None:
    whom = bare(audience).removeprefix("for ")
    draft.write("hero.audience", f"For {whom}")


def include(draft: Draft, subject: str, phrase: str, model: Model) -> None:
    """The idea may have come back under a fuller name, or along with facts."""
    returning = RETURNING.match(bare(request(phrase)))
    name = without_article(returning["what"]) if returning else ""
    name = name if statements.is_list([name], least=1) and not values_in(name) else ""
    subject = DOING.sub("", subject)
    title = name if key_words(subject) < key_words(name) else subject
    renamed = key_words(name) - key_words(f"{title} section page idea") and not kind_named(title)
    before = draft.content.model_copy(deep=True)
    additions.add_topic(draft, title, f"Ask us about {name}" if renamed else "", model)
    if draft.content == before:  # The page had a section by that name.
        statements.place(draft, f"Ask us about {title}.", model)
    for sentence in sentences(phrase):
        for clause in split_outside_quotes(phrases.NEXT_CLAUSE, sentence):
            if values_in(clause) and not RETURNING.match(clause):
                read_facts(draft, bare(clause))


def _what_it_is(goal: str, text: str) -> tuple[str, list[str]]:
    """The words that say what the page is about, and the phrase's other sentences."""
    said = [request(GREETING.sub("", each)).rstrip("?!") for each in sentences(text)]
    wanted = key_words(goal)
    said = [each for each in said if key_words(each) & wanted or not BACKSTAGE.search(each)]
    said = [each for each in (JUST_WANTING.sub("", each) for each in said) if key_words(each)]
    main = max(said, key=lambda each: len(key_words(each) & wanted), default=goal)
    others = [each for each in said if each is not main]
    words, *clauses = split_outside_quotes(phrases.NEXT_CLAUSE, main)
    while clauses and not key_words(words) & wanted:
        words = clauses.pop(0)
    words = pattern(r",? instead\b").sub("", bare(words))
    if wanting := WANTING.match(words):
        words = words[wanting.end() :] if key_words(words[wanting.end() :]) >= wanted else goal
    elif not pattern(r"(?:i|we)(?:'m|'re| am| are| (?!want|need|would|think|like))").match(words):
        start = words.casefold().find(goal.casefold())
        words = words[start:] if start >= 0 else goal
    if pattern(rf" and .*\b{_SITE}\b").search(words):  # What they want is not for visitors.
        words = pattern(r",? and (?:(?! and ).)*\b(?:wants?|needs?|like|love)\b.*").sub("", words)
    clauses = [clause for clause in clauses if not BACKSTAGE.search(clause)]
    words = goal if BACKSTAGE.search(words) else PROMOTING.sub("", words)
    return words, ["".join(clauses), *others]


def _take_name(words: str) -> tuple[str, str]:
    for shape in NAMES:
        if match := shape.search(words):
            start, end = match.span("cut" if "cut" in shape.groupindex else 0)
            if not A_PLACE_OR_KIND.search(words[:start]):
                return unquoted(match["name"]), bare(words[:start] + words[end:])
    return "", words


def _welcome(words: str) -> str:
    words = pattern(r",? so (?:that )?(?:people|customers|they) can\b").sub(
        ", where you can", words
    )
    if ours := pattern(r"(my|our) (?!.*\b(?:is|are|has|have)\b)").match(words):
        words = f"Welcome to {ours[0].lower()}{words[ours.end() :]}"
    return as_sentence(words)


def _add_sections(draft: Draft, opening: Opening, said: str) -> None:
    about = [each for each in sentences(opening.about) if is_grounded(each, said)]
    whole = [each for each in about if each.endswith((".", "!", "?"))]
    if whole:
        draft.add_text(draft.add_section("text", ABOUT), " ".join(whole))
    cards = [bare(card) for card in opening.cards if is_grounded(card, said)]
    if len(set(cards)) > 1:
        statements.add_entries(draft, draft.add_section("cards", "What you’ll find"), cards)
    if len(draft.content.sections) < 2:
        draft.add_text(draft.section("contact"), UNTIL_FILLED["contact"])
