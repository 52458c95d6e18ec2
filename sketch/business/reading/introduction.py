"""Who the author is: the name of their business and its trade."""

from dataclasses import dataclass

from pydantic import BaseModel, Field

from builder.agents.planning.language.meaning import names_in
from builder.workspaces.planning.language.names import as_written
from sketch.business.reading import cues
from sketch.understanding.values import DAY, MONTH, values_in
from sketch.understanding.words import QUOTE, bare, key_words, pattern, unquoted
from studio.engines.session import ModelSession

MOST_READ = 400  # Characters of a description that the model is shown.

_WORD = r"(?:(?:St|Dr|Mrs?)\.|[A-ZÀ-Þ][\w’\x27&-]*)"
_NAME = rf"""(?P<name>{QUOTE}|(?-i:(?!(?:I|We|My|Our|An?|It|At)\b){_WORD}
    (?: (?:(?:and|of|the|on|de|la|del|&|n) )*{_WORD})*))"""
GREETING = pattern(r"^(?:hi|hello|hey|good \w+)(?: there)?[,!.]? ")
SPEAKER = pattern(r"^(?:my name is|i'm|i am) (?-i:[A-Z]\w+)(?: \w+)?,? and (?=(?:i|we) )")
OWNING = pattern(r"""(?:(?:my \w+ and i|i|we)(?:'ve| have)?(?: just| recently)?
    \s(?:run|own|manage(?= (?:an?|the|(?-i:[A-Z])))|operate|opened|started)
    |(?:i'm|i am) the (?:owner|manager|founder) (?:of|at)|i'm|i am|we're|we are|this is
    |(?:my|our|the) (?:business|company) is|(?:business|company)?(?: ?name)?:)
    \s(?!open|closed|based)""")
# Each takes out the name, and leaves the trade in `before` and `after`.
NAMINGS = (
    pattern(rf"""(?P<before>.*?)(?:^|,? )(?:(?:it's|is|which is) )?
        (?:called|named|trading as|under the name) {_NAME}(?P<after>.*)"""),
    pattern(rf"{_NAME}(?:,| is| are| [-–—]|:| \() ?(?P<after>(?:an?|my|our|the) .+?)\)?"),
    pattern(rf"""(?P<before>(?:my|our|an?) (?-i:[a-z -]+?))(?<! in)(?<! near)(?<! of)(?<! and),?
        \s{_NAME}(?P<after>(?: in | on ).*)?"""),
    pattern(rf"(?P<before>(?:i|we) .+? )(?:at|as) {_NAME}(?P<after>(?:,| in ).*)?"),
)
ONLY_A_NAME = pattern(rf"{_NAME}(?P<after> (?:in|on|near) .+)?")
LOWER_CASE_NAME = pattern(r",? (?:called|named) (?P<name>[^,.]+?)(?=,| in | and we |$)")
NO_TRADE = pattern(r"(?:(?:my|our|the|an?) )?(?:small |little )?(?:business|company|it|we|name)?")
DOING = pattern(r"(?:i|we) \w+ |what (?:we|i) do: (?=(?P<what>.+))")
MORE = pattern(r"""(?:[,;]| [-–—]|,? and)? (?=(?:we're |we are )?open (?!air|mic))
    |(?:[,;]| [-–—]|,? and|,? but) (?=(?:we|i|it's|(?:our|my) [\w ]+ (?:is|are))\b)
    |[,;] (?=[^,]*\d)""")
FOR_WHOM = pattern(rf"""\b(?:{cues.PAGE}|{cues.AGENT}|{cues.TABLES}|\w+thing|up) for
    \s(?P<whom>(?:my|our) (?!(?:{cues.PAGE}|customers?|clients?|leads?|visitors?|jobs|orders)\b).+?
    |(?-i:[A-Z]).+?)(?= (?:that|which|where|so|to|with)\b|[.:;?]?$)""")
NOT_A_NAME = pattern(rf"{DAY}|{MONTH}|\b(?:crm|ai|faq|whatsapp|instagram|facebook|excel|google)\b")
BEFORE_A_PLACE = pattern(r"\b(?:in|near|around|across|on|from|\d+\w?|name is|i'm|i am) $")


@dataclass(frozen=True)
class Introduction:
    name: str = ""
    trade: str = ""  # "a bakery in Leeds", or a sentence such as "We mend clocks".
    more: str = ""  # What else the sentence says, which is a fact like any other.


class Who(BaseModel):
    trade: str = Field(max_length=40)
    name: str = Field(max_length=60)


WHO = "Say what kind of business this is, and copy its name. If no name is given, leave it empty."
EXAMPLES = [
    (
        "Since 2019 Heel Bar has resoled shoes in Hull. I'd like a site.",
        Who(trade="shoe repair", name="Heel Bar"),
    ),
    ("People hire our canoes for $20. We need a chatbot.", Who(trade="canoe hire", name="")),
]


def read_introduction(sentence: str) -> Introduction:
    """Empty unless the sentence has one of the usual shapes."""
    words = SPEAKER.sub("", GREETING.sub("", bare(sentence)))
    owned = OWNING.match(words)
    words, more = _cut(words[owned.end() :] if owned else words)
    for shape in NAMINGS:
        if found := shape.fullmatch(words):
            trade = (found.groupdict().get("before") or "").rstrip() + (found["after"] or "")
            return Introduction(unquoted(found["name"]), _trade(trade), more)
    if owned and (found := ONLY_A_NAME.fullmatch(words)):
        return Introduction(unquoted(found["name"]), words if found["after"] else "", more)
    if found := LOWER_CASE_NAME.search(words):
        return Introduction(found["name"].title(), _trade(LOWER_CASE_NAME.sub("", words)), more)
    doing = None if values_in(words) else DOING.match(words)
    if doing or (owned and pattern(r"(?:an?|my|our) ").match(words)):
        return Introduction(trade=_trade((doing and doing["what"]) or words), more=more)
    return Introduction()


def introduction_in_wish(wish: str) -> Introduction:
    """The end of "I need a website for Crumbs, my bakery"."""
    found = FOR_WHOM.search(wish)
    return read_introduction(f"This is {found['whom']}") if found else Introduction()


def likely_name(text: str) -> str:
    """The first run of capitalised words that is neither a place nor the author."""
    names = (name.removeprefix("At ") for name in names_in(text))
    return next((name for name in names if " " in name and _may_be_the_name(name, text)), "")


def ask_who(model: ModelSession, text: str) -> Introduction:
    """The model may only pick out the author's own words."""
    who = model.ask(Who, instruction=WHO, examples=EXAMPLES, text=text[:MOST_READ], max_tokens=60)
    name = (who.name and as_written(who.name, text)) or ""
    is_name = name and not name.islower() and _may_be_the_name(name, text)
    trade = bare(who.trade).lower()
    is_trade = key_words(trade) and key_words(trade) <= key_words(text)
    about_us = any(cue.search(trade) for cue in cues.NAMED_PART.values())
    return Introduction(name if is_name else "", trade if is_trade and not about_us else "")


def _may_be_the_name(name: str, text: str) -> bool:
    return not NOT_A_NAME.search(name) and not BEFORE_A_PLACE.search(text.partition(name)[0])


def _cut(words: str) -> tuple[str, str]:
    found = MORE.search(words)
    if not found:
        return words, ""
    more = words[found.end() :]
    return words[: found.start()], f"We are {more}" if more.lower().startswith("open") else more


def _trade(words: str) -> str:
    words = bare(words)
    if NO_TRADE.fullmatch(words):
        return ""
    words = pattern(r"^(?:my|our) (?:business|company),? (?:is )?").sub("", words)
    ours = pattern(r"(?:my|our) (?!.*\b(?:is|are|has|have)\b)").match(words)
    rest = words[ours.end() :] if ours else ""
    return f"{'an' if rest[0] in 'aeiou' else 'a'} {rest}" if rest else words
