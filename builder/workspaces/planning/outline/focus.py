"""Tells what an author does from the other trades that they mention."""

import re
from collections.abc import Sequence

from builder.workspaces.planning.language.names import WORD, is_plural, mentions, singular
from builder.workspaces.planning.language.nouns import role_of
from builder.workspaces.planning.language.vocabulary import Words

ENGLISH = Words("en")
SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
CLAUSE_END = r"[,.;:!?\n]|\s(?:but|now|before|until|then|who|so|and (?:now|I|we))\b|$"
RELATIVE = "husband|wife|partner|dad|father|mum|mother|brother|sister|son|daughter|friend|neighbour"
ANOTHER_LIFE = re.compile(
    r"\b(?:(?:I|we) (?:used to (?:be|work|run|own|teach|manage)|trained as|retired from"
    r"|(?:was|were) an?|(?:once |previously )?worked (?:as|in|at|for)|(?:left|quit|gave up) "
    r"(?:my|our|a|being)|spent \w+ years)|used to be|after (?:\w+ ){1,2}years (?:as|in|of|at)"
    rf"|my (?:{RELATIVE})(?:'s| is| was| works as) an?)\b.*?(?={CLAUSE_END})"
    r"|\b(?:an? )?(?:retired|former|ex)[ -]\w+\b(?<!s)",
    re.IGNORECASE,
)
LIST_AFTER = re.compile(
    r"\b(?:for|to|from|with|in|at|by|supply|supplies|serve|(?:clients|customers) are) "
    r"(?=([^.;:!?\n(]+))",
    re.IGNORECASE,
)
LIST_ITEM = re.compile(r"(.+?)(?:,? (?:and|or|&) |, |$)")
MOST_WORDS = 5  # In "a couple of hair salons".


def own_work(text: str, trades: Sequence[str]) -> str:
    """The text without former jobs, and without the trades of customers and suppliers."""
    kept = ANOTHER_LIFE.sub("", text)
    at = 0
    while found := LIST_AFTER.search(kept, at):
        at = found.end()
        listed = found[1][: _others_listed(found[1], trades)]
        role = role_of(listed, ENGLISH)
        colleagues = found[0].lower() == "with " and role in ("worker", "partner")
        if listed and not colleagues:
            whom = "suppliers" if role == "partner" and found[0].lower() == "from " else "others"
            kept = kept[:at] + whom + kept[at + len(listed) :]
    kept = re.sub(r"^(?:[\s,.;]|but\b|and\b)+", "", kept)
    return kept if WORD.search(kept) else text


def _others_listed(text: str, trades: Sequence[str]) -> int:
    """How much of the text's beginning is a list such as "cafes, pubs and letting agents"."""
    length = 0
    for item in LIST_ITEM.finditer(text):
        words = list(WORD.finditer(item[1]))[:MOST_WORDS]
        head = next((word for word in words if is_plural(word[0])), None)
        if not head or ENGLISH.find(before := item[1][: head.start()], "goal.ours", "pronoun"):
            break
        if ENGLISH.find(before.replace(" of ", " "), "preposition"):
            break
        if _is_a_trade(before + head[0], trades):
            length = item.start() + head.end()
        if item[1][head.end() :].strip():
            break
    return length


def _is_a_trade(name: str, trades: Sequence[str]) -> bool:
    if role_of(name, ENGLISH) in ("worker", "organisation", "partner"):
        return True
    if ENGLISH.classify(name, "premises"):
        return True
    named = [found for found in mentions(name, trades) if found.end == len(name)]
    return bool(named) and role_of(singular(name), ENGLISH) not in ("thing", "activity")


def own_trade(trade: str, work: str) -> str:
    """The trade as it was read, if it is the author's: "I have no idea" names none."""
    if trade not in work or ENGLISH.starts(trade, "no"):
        return ""
    if " of " in trade and re.search(rf"have an? {re.escape(trade)}", work):
        return ""  # "We have a cabinet of gowns"
    words = trade.split()
    for count, word in enumerate(words[1:-1], start=1):
        if word.endswith("ing") and role_of(words[count - 1], ENGLISH) == "worker":
            return " ".join(words[:count])  # "Designer juggling logos"
    return trade


def telling_sentence(text: str) -> str:
    """The sentence that says what the business does, as against what goes wrong."""
    sentences = [s for s in SENTENCE_END.split(text) if WORD.search(s)]
    doing = [f"doing.{name}" for name in ENGLISH.section("doing")]
    for sentence in sentences:
        if ENGLISH.find(sentence, "goal.introduces", *doing):
            return sentence
    return next((s for s in sentences if len(s.split()) > 1), text)


def central_tables(text: str) -> list[str]:
    """Whoever hires things out needs rentals, whatever the things are and whoever takes them."""
    found = {
        name: place.start()
        for name in ENGLISH.section("doing")
        for place in ENGLISH.find_all(text, f"doing.{name}")[:1]
        if not ENGLISH.find(" ".join(text[: place.start()].split()[-1:]), "goal.not_doing")
    }
    return [name.capitalize() for name in sorted(found, key=found.__getitem__)]
