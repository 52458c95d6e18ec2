"""Taking a phrase apart, and handing each piece to the first reader that knows its shape."""

import textwrap

from sketch.content import MAX_PARAGRAPH
from sketch.understanding import corrections, statements
from sketch.understanding.commands import (
    additions,
    documents,
    faqs,
    moves,
    removals,
    rewording,
    texts,
)
from sketch.understanding.draft import Draft
from sketch.understanding.facts import read_facts
from sketch.understanding.facts.contact import written_out
from sketch.understanding.facts.week import days_in
from sketch.understanding.finding import items_of
from sketch.understanding.model import Model
from sketch.understanding.speech import for_visitors, is_telling, request
from sketch.understanding.words import (
    as_sentence,
    bare,
    key_words,
    pattern,
    sentences,
    split_outside_quotes,
    whole,
)

LONGEST_READ = 800  # A longer sentence is taken as it stands, and not searched for orders.

NEXT_ORDER = pattern(r"""(?:[,;]|,? and|,? but)(?: then| also)?\s
    (?=(?:add|remove|delete|change|rename|move|mention|get rid of|call it|put|take (?:out|the))\s
    (?!that\b|it\b(?<!call it)|them\b))""")
NEXT_CLAUSE = pattern(r"""(?:;|,|,? and|,? but) (?=(?:we|i|we're|i'm|it's|you can|people can
    |(?:our|my|the) (?:\w+ )?(?:number|phone|email|address|hours))\b(?! (?:close|shut) at))
    |,? and (?=open\b)""")
TO_SAYSO = pattern(r"""(?:what|how|why|where|who|which|is|are|do|does|can|could|should|will)\b.*\?
    |(?:make|change|fix|update|set|replace|swap|rename|move|cut|lose|scrap|ditch|shorten|rewrite
    |reword|edit|correct) (?:(?:it|that|this|the)\b|["“]).*|drop the (?:\w+ )?\w+
    |.*\bthe (?:(?:bit|line|sentence|paragraph|section) about|headline|heading|tagline)\b.*
    |(?:(?:that|this|it)(?:'s| is| looks)|looks|i (?:love|like) (?:it|that|this))
    (?: (?:really|very|so|much))?(?: (?:great|good|nice|perfect|lovely|fine|better|wrong))?!?""")
NOT_UNDERSTOOD = "I couldn’t tell what to change. Name the part, and say what it should say."


def understand(draft: Draft, text: str, model: Model) -> None:
    for statement in read(draft, text, model):
        statements.place(draft, statement, model)


def read(draft: Draft, text: str, model: Model) -> list[str]:
    """Do all that code can do. Returns the statements that are still to be given a place."""
    if len(text) <= MAX_PARAGRAPH and faqs.read_faq(draft, text):
        return []
    runs: list[list[str]] = [[]]  # Statements in a row stay together.
    for sentence in sentences(text):
        if len(sentence) > LONGEST_READ:
            runs[-1].append(as_sentence(sentence))
            continue
        for order in split_outside_quotes(NEXT_ORDER, written_out(sentence)):
            if left := _read_sentence(draft, request(order), model):
                runs[-1].append(as_sentence(left))
            else:
                runs.append([])
    return [part for run in runs for part in textwrap.wrap(" ".join(run), MAX_PARAGRAPH - 1)]


def _read_sentence(draft: Draft, sentence: str, model: Model) -> str:
    """Returns what is left for the page to say."""
    if draft.connect(draft, sentence):
        return ""
    rest, old = corrections.without_contrast(draft, sentence)
    if old:
        draft.changing = True
    if (more := texts.name_it(draft, rest)) is not None:
        return more and _read_sentence(draft, more, model)
    if old and _correct(draft, rest, old):
        return ""
    if _obey(draft, sentence, model):
        return ""
    left = _read_clauses(draft, for_visitors(sentence))
    if not left or corrections.restate(draft, left) or rewording.reword(draft, left, model):
        return ""
    if not is_telling(sentence) and (TO_SAYSO.fullmatch(left) or not _says_something(left)):
        draft.remarks.append(NOT_UNDERSTOOD)
        return ""
    return left


def _correct(draft: Draft, rest: str, old: str) -> bool:
    items = [item for item in items_of(draft.content) if item.channel != "address"]
    in_a_fact = any(whole(old).search(item.value) for item in items)
    if not in_a_fact and corrections.swap(draft, rest, old):
        return True
    before = draft.content.texts()
    if texts.set_text(draft, rest) or (read_facts(draft, rest) and draft.content.texts() != before):
        return True
    return corrections.swap(draft, rest, old)


def _obey(draft: Draft, sentence: str, model: Model) -> bool:
    return (
        faqs.answer_last(draft, sentence)
        or moves.move(draft, sentence)
        or texts.set_text(draft, sentence)
        or (not _closes_a_day(sentence) and removals.remove(draft, sentence))
        or additions.add_pictures(draft, sentence)
        or documents.add_documents(draft, sentence)
        or additions.add_there(draft, sentence)
        or (rewording.names_the_top(sentence) and rewording.reword(draft, sentence, model))
        or additions.add(draft, sentence, model)
    )


def _closes_a_day(sentence: str) -> bool:
    """ "We no longer open on Mondays" changes the hours, and takes nothing off the page."""
    return bool(days_in(sentence) and pattern(r"(?:we|i)\b.* open").match(sentence))


def _read_clauses(draft: Draft, sentence: str) -> str:
    clauses = split_outside_quotes(NEXT_CLAUSE, sentence)
    left = []
    for clause in clauses:
        if len(clauses) > 1 and texts.name_it(draft, bare(clause)) is not None:
            continue
        if not read_facts(draft, bare(clause)):
            left.append(clause)
    return bare("".join(left))


def _says_something(text: str) -> bool:
    return bool(key_words(text)) or not text.isascii()
