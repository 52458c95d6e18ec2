"""Dictated words: the business's name, a heading, a new title, one word for another."""

from sketch.content import Item, Section
from sketch.understanding.draft import Draft
from sketch.understanding.finding import PART, hero_address, meant, named, subject
from sketch.understanding.values import values_in
from sketch.understanding.words import (
    QUOTE,
    QUOTED,
    as_sentence,
    capitalised,
    key_words,
    pattern,
    unquoted,
    whole,
    without_article,
)

_OURS = r"(?:the|our|my) (?:[\w’\x27-]+ ){0,2}?[\w’\x27-]+"
THE_BUSINESS = key_words("""
    name new full real business shop company place site website page studio club group charity
    practice firm brand store salon clinic school café cafe restaurant band project little small
""")
NAMINGS = (
    pattern(r"""(?:call|name|rename) (?:it|us|this|the (?:page|site|website|business|shop|company
        |place))(?: to| as)?:? (?!on\b|at\b|for\b|if\b|today|now\b|a day)(?P<name>.+)"""),
    pattern(rf"""(?:it's|it is|we're|we are|(?P<of>{_OURS})(?:'s| is)|it (?:should|will) be)
        (?: actually| now| going to be)? (?:called|named|known as) (?P<name>.+)"""),
    pattern(rf"""(?P<of>(?:the |our |my |its )?(?:[\w’\x27]+ )?name(?: of (?:{_OURS}|\w+))?)
        (?: is| should be| will be|'s|:)(?: actually| now)? (?P<name>.+)"""),
    pattern(r"""(?:we|i)(?:'ve| have)? (?:call ourselves|call it|trade as|go by
        |renamed (?:it|ourselves)(?: to)?|changed (?:our|the) name to) (?P<name>.+)"""),
)
NAME_END = pattern(r",? (?:and|but) (?=we\b|i\b|it\b|our\b)|, (?-i:(?=[a-z]))| now$| instead$")

_TO = r"(?:to say|to read|to be|so (?:that )?it (?:says|reads)|to|as|into|with|for|say|read)"
_TOP = r"(?:headline|heading|title|tagline|subtitle|slogan|motto|button)"
# These may mean any text on the page.
CHANGES = (
    pattern(rf"""(?:change|set|update|rename|retitle|replace|swap|switch|reword|edit|correct|make
        |have) (?P<what>{QUOTE}|.+?) {_TO}[:,]? (?P<words>.+)"""),
    pattern(rf"""(?:i want |i'd like )?(?P<what>.+?) (?:should|could|can|must|needs to|to)
        (?: just| now)? (?:say|read|be called|be(?= {QUOTE}$))[:,]? (?P<words>.+)"""),
    pattern(rf"(?:make|call|title|name|rename) (?P<what>.+?)[:,]? (?P<words>{QUOTE})"),
    pattern(rf"(?:call|title|name|rename) (?P<what>.+? {PART}) (?P<words>.+)"),
    pattern(r"(?:say|use|write|put) (?P<words>.+) (?:instead of|rather than) (?P<what>.+)"),
)
# These are dictation only if they name a text at the top of the page.
DICTATIONS = (
    pattern(r"""(?:i want |i'd like )?(?P<what>.+?) (?:should|could|can|must|will|needs to|to)
        \sbe[:,]? (?P<words>.+)"""),
    pattern(r"(?:use|put|write|add|have) (?P<words>.+) (?:as|for) (?P<what>.+)"),
    pattern(rf"(?:use|put|write|add|say) (?P<words>{QUOTE}) (?:in|on) (?P<what>.+)"),
    pattern(rf"""(?:make|add|put|give it) (?P<what>(?:the|an?) (?:\w+ |line under the )?{_TOP})
        (?: saying| that says| which says|[:,]|(?= (?-i:[A-Z"“]))) (?P<words>.+)"""),
    pattern(rf"""(?P<what>(?:\w+ ){{0,2}}{_TOP})
        (?::| is(?= (?-i:[A-Z"“]))|(?<=motto) is|(?<=slogan) is) (?P<words>.+)"""),
    pattern(rf"(?:put|write|say) (?P<words>{QUOTE}) (?P<what>at the top|under the {_TOP})"),
)
FIELD_OF = pattern(r"""(?:the )?(?P<field>heading|title|name|text|words|wording|description|answer
    |caption) (?:of|in|on|for|under|to) (?P<part>.+)
    |(?P<owner>.+?)(?:'s(?<!\ws))?
    \s(?P<its>heading|title|text|wording|description|answer|caption)""")
VAGUE = pattern(r"""(?:something|a bit|a little|much|more|less|sound)\b.*
    |(?-i:(?:short|long|punch|catch|snapp|friendl|simpl|clear|warm|bett|nic)i?er)\b.*""")


def name_it(draft: Draft, sentence: str) -> str | None:
    """If the sentence names the business, returns whatever else it says."""
    for shape in NAMINGS:
        match = shape.fullmatch(sentence)
        if not match or not _is_the_business(draft, match.groupdict().get("of") or ""):
            continue
        words = match["name"]
        end = NAME_END.search(words)
        if quote := QUOTED.match(words):
            name, rest = quote[0], words[quote.end() :].strip(" ,").removeprefix("and ")
        else:
            name, rest = (words[: end.start()], words[end.end() :]) if end else (words, "")
        set_name(draft, unquoted(name))
        return rest
    return None


def _is_the_business(draft: Draft, words: str) -> bool:
    """Rather than the author, their cat or their best cake."""
    others = key_words(words) - THE_BUSINESS - key_words(draft.goal)
    return not others and words.casefold() != "my name"


def set_name(draft: Draft, name: str) -> None:
    old = draft.content.hero.name
    if name.islower():  # Dictation gives no capitals.
        small = ("and", "of", "the", "on", "in")
        name = capitalised(" ".join(w if w in small else capitalised(w) for w in name.split()))
    draft.write("hero.name", name)
    if old and not whole(old).search(name):
        draft.replace(old, name)


def set_text(draft: Draft, sentence: str) -> bool:
    for shape in (*CHANGES, *DICTATIONS):
        match = shape.fullmatch(sentence)
        if not match or VAGUE.fullmatch(match["words"]):
            continue
        address, words = hero_address(match["what"]), unquoted(match["words"])
        if address == "hero.name":
            set_name(draft, words)
        elif address:
            draft.write(address, capitalised(words))
        if address or (shape in CHANGES and _rewrite(draft, sentence, match["what"], words)):
            return True
    return False


def text_address(draft: Draft, what: str, *, usually: str = "text") -> str | None:
    """The text that words such as "the heading of the prices" mean."""
    if address := hero_address(what):
        return address
    field = usually
    if match := FIELD_OF.fullmatch(what):
        what, noun = match["part"] or match["owner"], (match["field"] or match["its"]).lower()
        field = "title" if noun in ("heading", "title", "name", "caption") else "text"
    part = meant(draft, what)
    return f"{part.id}.{field}" if part else None


def _rewrite(draft: Draft, sentence: str, what: str, words: str) -> bool:
    renaming = pattern(r"(?:rename|retitle|call|title|name)\b|.* be called ").match(sentence)
    old, part = without_article(unquoted(what)), named(draft, what)
    on_the_page = whole(old).search("\n".join(draft.content.texts().values())) if old else None
    is_fact = bool(values_in(words)) and not values_in(old) and not QUOTED.search(sentence)
    if (renaming and (part or not on_the_page)) or FIELD_OF.fullmatch(what):
        address = text_address(draft, what, usually="title")
    elif is_fact and not pattern(r"\b(?:say|read)\b").search(sentence):
        return False
    elif on_the_page and not (isinstance(part, Section) or _is_detail(part)):
        draft.replace(
            old, words if QUOTED.search(sentence) else without_article(words), plainly=True
        )
        return True
    elif part and subject(what):
        says = len(words.split()) > 5 or pattern(r"\b(?:say|read)s?\b").search(sentence)
        address = f"{part.id}.{'value' if _is_detail(part) else 'text' if says else 'title'}"
    else:
        return False
    if part and address == f"{part.id}.text" and words.startswith("that "):
        draft.add_text(part, as_sentence(words.removeprefix("that ")), plainly=True)
    elif address:
        draft.write(address, words if address.endswith(".value") else capitalised(words))
    return bool(address)


def _is_detail(part: Section | Item | None) -> bool:
    return isinstance(part, Item) and part.channel is not None
