"""The sentence in which an owner says who they are: the name, the trade, and what else it says."""

from dataclasses import dataclass

from sketch.business.reading import cues
from sketch.understanding.values import values_in
from sketch.understanding.words import QUOTE, bare, pattern, unquoted

_WORD = r"(?:(?:St|Dr|Mrs?)\.|[A-ZÀ-Þ][\w’\x27&-]*)"
_NAME = rf"""(?P<name>{QUOTE}|(?-i:(?!(?:I|We|My|Our|An?|It)\b){_WORD}
    (?: (?:(?:and|of|the|on|de|la|del|&|n) )*{_WORD})*))"""
GREETING = pattern(r"^(?:hi|hello|hey|good \w+)(?: there)?[,!.]? ")
SPEAKER = pattern(r"^(?:my name is|i'm|i am) (?-i:[A-Z]\w+)(?: \w+)?,? and (?=(?:i|we) )")
OWNING = pattern(r"""^(?:(?:my \w+ and i|i|we)(?:'ve| have)?(?: just| recently)?
    \s(?:run|own|manage(?= (?:an?|the|(?-i:[A-Z])))|operate|opened|started|have(?= an? ))
    |(?:i'm|i am) the (?:owner|manager|founder) (?:of|at)|i'm|i am|we're|we are|this is|it's) """)
# Each takes out the name, and leaves the trade in `before` and `after`.
NAMINGS = (
    pattern(rf"(?P<before>.*?),? (?:(?:it's|is|which is) )?(?:called|named) {_NAME}(?P<after>.*)"),
    pattern(rf"{_NAME}(?:,| is| are| [-–—]|:| \() ?(?P<after>(?:an?|my|our|the) .+?)\)?"),
    pattern(rf"(?P<before>(?:my|our|an?) (?-i:[a-z -]+?))(?<! in)(?<! near)(?<! of),? {_NAME}"
            r"(?P<after>(?:,| in | on | is ).*)?"),
    pattern(rf"{_NAME}(?: [-–—]|[:,]) (?P<after>.+)"),
    pattern(rf"(?P<before>.+? )(?:at|trading as) {_NAME}(?P<after>(?:,| in ).*)?"),
)  # fmt: skip
ONLY_A_NAME = pattern(rf"{_NAME}(?P<after> (?:in|on|near|here) .+)?")
LOWER_CASE_NAME = pattern(r",? (?:called|named) (?P<name>[^,.]+?)(?=,| in | and we |$)")
NO_TRADE = pattern(r"(?:(?:my|our|the|an?) )?(?:small |little )?(?:business|company|it|we|name)?")
MORE = pattern(r"""(?:[,;]| [-–—]|,? and)? (?=(?:we're |we are )?open (?!air|mic))
    |(?:[,;]| [-–—]|,? and|,? but) (?=(?:we|i|our|my|it's)\b)|[,;] (?=[^,]*\d)""")
FOR_WHOM = pattern(rf"""\b(?:{cues.PAGE}|{cues.AGENT}|{cues.TABLES}|everything|up) for
    \s(?P<whom>(?:my|our) (?!(?:{cues.PAGE}|customers?|clients?|leads?|visitors?|jobs|orders)\b).+?
    |(?-i:[A-Z]).+?)(?= (?:that|which|where|so|to|with)\b|[.:;]?$)""")


@dataclass(frozen=True)
class Introduction:
    name: str = ""
    trade: str = ""  # "a bakery in Leeds", or a sentence such as "We mend clocks".
    more: str = ""  # The rest of the sentence, which is a fact like any other.


def read_introduction(sentence: str) -> Introduction:
    words = SPEAKER.sub("", GREETING.sub("", bare(sentence)))
    words, more = _cut(words)
    owned = OWNING.match(words)
    if owned and not pattern(r"open|closed|based").match(words, owned.end()):
        words = words[owned.end() :]
    for shape in NAMINGS:
        if found := shape.fullmatch(words):
            parts = found.groupdict()
            before, after = (parts.get("before") or "").rstrip(), parts["after"] or ""
            does = NO_TRADE.fullmatch(before) and pattern(r",? (?!is )[a-z]+s\b").match(after)
            trade = f"{found['name']} {bare(after)}" if does else before + after
            return Introduction(unquoted(found["name"]), _trade(trade), more)
    if (found := ONLY_A_NAME.fullmatch(words)) and (owned or " " in found["name"]):
        return Introduction(unquoted(found["name"]), words if found["after"] else "", more)
    if found := LOWER_CASE_NAME.search(words):
        return Introduction(found["name"].title(), _trade(LOWER_CASE_NAME.sub("", words)), more)
    if values_in(words) and not owned:
        return Introduction(more=sentence)
    return Introduction(trade=_trade(words), more=more)


def introduction_in_wish(wish: str) -> str:
    """The end of "I need a website for Crumbs, my bakery"."""
    found = FOR_WHOM.search(wish)
    return found["whom"] if found else ""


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
