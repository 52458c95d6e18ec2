"""Prices and price lists, and changes to a price."""

import re
from dataclasses import astuple, dataclass

from sketch.content import Item, Section
from sketch.understanding.draft import Draft
from sketch.understanding.values import MONEY, NUMBER, values_in
from sketch.understanding.words import (
    bare,
    capitalised,
    key_words,
    pattern,
    sentences,
    without_article,
)

LONGEST_NAME = 8  # In words. Anything longer is a sentence that happens to have a price in it.

_UNIT = r"""(?:,? each\b|(?: (?:an?|per) | ?/ ?)(?:half |square )?[^\W\d]+\b
    (?! (?:is|are|costs?|for [£$€\d]|[£$€]))| pp\b| (?:plus|\+) vat\b)*"""
_ROUGHLY = r"(?:\b(?:from|about|around) )?"
_COUNTED = r"(?= ?(?:[,;.]|$|and\b|each\b|per\b|now\b|an? \w+|for\b))"
_PLAIN_AMOUNT = rf"""(?:(?<=\bis )|(?<=\bare )|(?<=costs )|(?<=cost )|(?<=now )|(?<=charge ))
    (?:{NUMBER}|free\b){_COUNTED}"""
STRICT = pattern(rf"{_ROUGHLY}{MONEY}{_UNIT}")
LOOSE = pattern(rf"{_ROUGHLY}(?:{MONEY}|{_PLAIN_AMOUNT}|(?<![\d.])\d+\.\d\d{_COUNTED}){_UNIT}")
ABOUT_PRICES = pattern(r"\b(?:costs?|prices?|priced|charge)\b|\b(?:is|are) \d+\.\d\d$")
BARE_LIST = pattern(r"(?<!\bat)(?<!from)(?<!\bto) \d+\.\d\d, \D+(?<!\bat) \d+\.\d\d\b")
NOT_A_PRICE = pattern(rf"""\b(?:over|under|above|below|spend|save|raised?|raising|donated?|worth
    |minimum|target|goal of|won|than) (?:of |is )?{MONEY}|{MONEY} (?:off|discount|goes|will|buys
    |feeds|pays|helps|voucher|deposit|or more)\b""")
NEXT_ENTRY = pattern(r"[,;] (?:and |but |or |while )?| (?:and|but|or|while|plus) ")
BEFORE_NAME = pattern(r"""^(?:(?:(?:add|put|list|include|show|make|set|change|update|raise|lower
    |increase|reduce|drop|bring|i meant|then|and|also|only|just|now|for|with|it's|it is|there's)
    |(?:we|i)(?:'ve| have)?(?: also| now)? (?:charge|sell|do|offer|have|put|raised|lowered|changed)
    |(?:(?:a|the|our|my) )?(?:new )?(?:prices?(?: list)?|costs?|rates|fees|menu)
    (?::| (?:of|for|on|are|is|with)\b:?))(?: |$))+""")
AFTER_NAME = pattern(r"""(?:(?:^| )(?:is|are|it's|cost(?:s|ing)?|will|would|should|be|at|for|of|to
    |only|just|now
    |actually|priced?|prices|starts?|starting|sells?|goes|go|gone|going|went|has|have|up|down|comes?
    |changed|pays?|back|all|both|which|that|they're|[-–—=])|'s(?<!\ws)|[:,])+$""")
TRAILING = pattern(r"""^,? (?:and|but) |\b(?:now|these days|instead|actually|from now on|too|as well
    |(?:to|on|in) the (?:price list|prices|menu|list))\b""")
NO_NAME = pattern(r"(?:it|that|this|they|those|them|each|one|each one|that one|we|i|price)?")
A_CLAUSE = pattern(
    r"\b(?:we|i|you|they|is|are|was|were|can|if|when|has|have|runs?|lasts?|takes?)\b"
)


@dataclass
class Price:
    name: str
    amount: str
    note: str = ""


def read_prices(draft: Draft, clause: str) -> tuple[Section, str] | None:
    """The price list, if the clause was all prices, and what is left of it, which is nothing."""
    prices = _prices(clause, _knows_the_name(draft, clause))
    if not prices or any(_is_a_sentence(price.name) for price in prices):
        return None
    if len(prices) == 1 and not prices[0].name and draft.changing:
        item = _last_priced(draft, prices[0].note)
        if item is None and pattern(MONEY).search(" ".join(draft.content.texts().values())):
            return None  # The price that is being corrected is in a sentence.
        if item:
            said_again = key_words(prices[0].note) <= key_words(item.title)
            prices = [Price(item.title, prices[0].amount, "" if said_again else prices[0].note)]
    section = draft.section("prices")
    earlier = list(section.items)
    for price in prices:
        _set(draft, section, earlier, price)
    return section, ""


def _knows_the_name(draft: Draft, clause: str) -> bool:
    section, said = draft.content.first("prices"), key_words(clause)
    names = [key_words(item.title) for item in section.items] if section else []
    return draft.changing and any(name and name <= said for name in names)


def _prices(clause: str, expected: bool) -> list[Price]:
    if NOT_A_PRICE.search(clause):
        return []
    if not (
        expected or BARE_LIST.search(clause) or STRICT.search(clause) or ABOUT_PRICES.search(clause)
    ):
        return []
    amounts = list(LOOSE.finditer(clause))
    prices: list[Price] = []
    start, end, shared = 0, 0, ""
    for amount, following in zip(amounts, [*amounts[1:], None], strict=False):
        gap = clause[amount.end() : following.start() if following else None]
        join = _join(gap) if following else None
        after = gap[: join.start()] if join else "" if following else gap
        name, note = _name(clause[start : amount.start()]), bare(TRAILING.sub("", after))
        start = amount.end() + (join.end() if join else 0)
        starting = pattern(r"\bstart(?:s|ing)? at $").search(clause[: amount.start()])
        value = f"from {bare(amount[0])}" if starting else bare(amount[0])
        if prices and not name and not note:  # "£60, then £45 an hour" is one price.
            prices[-1].amount += clause[end : amount.end()].replace("it's ", "")
        elif (
            prices and not name and (shared or prices[-1].note)
        ):  # "Tickets are £5 for adults and £2 for children".
            first = prices[-1]
            first.name, first.note = f"{first.name} {first.note}".strip(), ""
            prices.append(Price(f"{shared} {note}".strip(), value))
        elif note.startswith("for ") and (not name or len(note.split()) < 4):
            shared = name
            prices.append(Price(f"{name} {note}" if name else without_article(note[4:]), value))
        else:
            shared = name
            prices.append(Price(name, value, note))
        end = amount.end()
    return [Price(*map(capitalised, astuple(price))) for price in prices]


def _join(gap: str) -> re.Match[str] | None:
    """Where one entry ends: at a comma if there is one, as "and" may be part of a name."""
    return pattern(r"[,;] (?:and |but |or |while )?").search(gap) or NEXT_ENTRY.search(gap)


def _name(words: str) -> str:
    name = AFTER_NAME.sub("", BEFORE_NAME.sub("", words.rpartition(";")[2].lstrip(",-•* ")).strip())
    name = without_article(bare(name))
    return "" if NO_NAME.fullmatch(name) else name


def _is_a_sentence(name: str) -> bool:
    return len(name.split()) > LONGEST_NAME or bool(A_CLAUSE.search(name))


def _last_priced(draft: Draft, note: str) -> Item | None:
    section = draft.content.first("prices")
    items = section.items if section else []
    noted = [item for item in items if key_words(note) & key_words(item.title)]
    recent = noted or [item for item in items if item.id in draft.recent()]
    return recent[-1] if recent else items[0] if len(items) == 1 else None


def _set(draft: Draft, section: Section, earlier: list[Item], price: Price) -> None:
    name = price.name or _last_offered(draft) or "Price"
    ordered = pattern(r"\w+ the (.+)").fullmatch(name)  # "Knock the bun down to £1."
    if ordered and _same_thing(draft, earlier, ordered[1]):
        name = ordered[1]
    item = _same_thing(draft, earlier, name)
    if item is None:
        _forget_sentences(draft, name)
        draft.add_item(section, name, price.amount, price.note)
        return
    earlier.remove(item)
    old, new = pattern(MONEY).search(item.value), price.amount
    if old and pattern(MONEY).fullmatch(new):  # "£20 an hour" keeps its "an hour".
        new = capitalised(item.value.replace(old[0], new[0].lower() + new[1:]))
    elif old and old[0][0] in "£$€" and re.fullmatch(r"[\d.,]+", new):
        new = item.value.replace(old[0], old[0][0] + new)
    draft.write(f"{item.id}.value", new)
    if price.note:
        draft.write(f"{item.id}.text", price.note, plainly=False)


def _same_thing(draft: Draft, items: list[Item], name: str) -> Item | None:
    """ "The cut" may be the "Dry cut" when a price is being changed, but is new otherwise."""
    wanted = key_words(name)
    for item in items:
        if item.title.casefold() == name.casefold() or key_words(item.title) == (wanted or None):
            return item
    if not (draft.changing and wanted):
        return None
    near = [item for item in items if wanted < key_words(item.title)]
    near = near or [i for i in items if draft.correcting and wanted & key_words(i.title)]
    return max(near, key=lambda item: len(wanted & key_words(item.title)), default=None)


def _last_offered(draft: Draft) -> str:
    """What "they cost £5" is about."""
    recent = [part for part_id, part in draft.content.parts() if part_id in draft.recent()]
    return recent[0].title if len(recent) == 1 and isinstance(recent[0], Item | Section) else ""


def _forget_sentences(draft: Draft, name: str) -> None:
    """An older price for the same thing may stand in a sentence."""
    wanted = key_words(name)
    for address, text in draft.content.texts().items():
        if not (draft.changing and wanted and address.endswith((".text", ".tagline"))):
            continue
        for sentence in sentences(text):
            amounts = [value for kind, value in values_in(sentence) if kind == "money"]
            if len(amounts) == 1 and wanted <= key_words(sentence):
                draft.write(address, text.replace(sentence, ""), plainly=False)
