"""Cutting text into sentences and list items, without cutting inside brackets or quotes."""

import re
import unicodedata

from builder.workspaces.planning.language.vocabulary import Words

OPENING, CLOSING = "([{", ")]}"
HIDDEN = "\ue000"  # Stands for a character inside brackets or quotes.
QUOTED = re.compile(
    r"\"[^\"\n]{1,200}\"|“[^”\n]{1,200}”|«[^»\n]{1,200}»|(?<!\w)'[^'\n]{1,80}'(?!\w)"
)
PUNCTUATION = str.maketrans(
    {"、": ", ", "،": ",", "؛": ";", "。": ". ", "؟": "?", "’": "'", "‘": "'", "`": "", "\r": ""}
)
ARROW = re.compile(r"\s*(?:<?-{1,2}>|=>|→|⟶|➜)\s*")
CARDINALITIES = {
    r"(?<=[ (])(1 ?(--?>?|:|\.\.) ?[*nNM]|\|\|--[o|]\{|1?--?<)(?=[ )])": "one-to-many",
    r"(?<=[ (])([*nNM] ?(--?>?|:|\.\.) ?1|\}[o|]--\|\||>--?)(?=[ )])": "many-to-one",
    r"(?<=[ (])([*nNmM] ?(--?|:) ?[*nNmM]|\}[o|]--[o|]\{|>--?<)(?=[ )])": "many-to-many",
}
CHOICES_IN_DASHES = re.compile(r" [-–—] ([\w ,]{1,80} or [\w ]{1,30}) [-–—] ")
SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bapprox)(?<!\bincl)[.!?]+(?:\s+|$)(?![,(])")
ABBREVIATION = re.compile(r"\b(no|nr|ref|tel|qty|dr|mr|mrs|st)\.(?=\s+[a-z(]|,)")
LABEL_END = re.compile(r":(?!\d\d|//)|\s[-–—]+\s|[–—](?=[^\d\s])| → ")
# "First and last name" is two names that share their last word.
SHARED_ENDING = re.compile(
    r"\b(first|start|check-in|pick-?up|arrival|issue|billing|min|opening|cost|buy) (?:and|&) "
    r"(last|end|finish|check-out|drop-?off|return|departure|due|expiry|"
    r"shipping|max|closing|sale|sell) "
    r"(name|date|time|address|price)(?:s|es)?\b",
    re.IGNORECASE,
)
ONE_NAME = re.compile(
    r"terms and conditions|bed and breakfast|health and safety|\b\w ?& ?\w\b", re.I
)


def normalise(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(PUNCTUATION)
    text = re.sub(r"\bw/ ", "with ", re.sub(r"(?i) new (line|paragraph) ", "\n", text))
    text = CHOICES_IN_DASHES.sub(r" (\1) ", text)
    for notation, meaning in CARDINALITIES.items():
        text = re.sub(notation, meaning, text)
    return "\n".join(ARROW.sub(" → ", line) for line in text.split("\n"))


def masked(text: str) -> str:
    """The text with whatever is inside brackets or quotes hidden, at the same length."""
    text = QUOTED.sub(lambda found: HIDDEN * len(found[0]), text)
    shown, depth = [], 0
    for character in text:
        depth -= character in CLOSING and depth > 0
        shown.append(HIDDEN if depth else character)
        depth += character in OPENING
    return "".join(shown)


def split(text: str, separator: str | re.Pattern[str]) -> list[str]:
    return _between(text, [found.span() for found in re.finditer(separator, masked(text))])


def _between(text: str, spans: list[tuple[int, int]]) -> list[str]:
    edges = [0, *(at for span in sorted(spans) for at in span), len(text)]
    parts = (text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [part for part in parts if part]


def sentences(text: str) -> list[str]:
    # A question mark within a list belongs to a field: "paid?, notes".
    text = re.sub(r"\?(?=\s*$)", "? .", ABBREVIATION.sub(r"\1", text))
    ends = [found.span() for found in SENTENCE_END.finditer(masked(text))]
    return _between(text, [span for span in ends if text[span[0] :].strip() != "? ."])


def items(text: str, words: Words) -> list[str]:
    """The parts between commas and "and"s."""
    text = SHARED_ENDING.sub(r"\1 \3, \2 \3", text)
    separator = r",(?!\d{3})|;" if re.search("[,:]", masked(text)) else r";|\|"
    return [item for part in split(text, separator) for item in _at_and(part, words)]


def _at_and(text: str, words: Words) -> list[str]:
    shown = masked(text)
    whole = [*words.find_all(shown, "hints.datetime", "both_ways"), *ONE_NAME.finditer(shown)]
    sums = words.find(shown, "calculated") or re.search(r"=|\b(between|sum of|difference)\b", shown)
    joins = [
        found.span()
        for found in words.find_all(shown, "and")
        if not any(kept.start() <= found.start() < kept.end() for kept in whole)
        and not shown[found.end() :].startswith("-")
        and not (
            found[0] == "plus" and found.start() and words.find(shown[: found.start()], "equals")
        )
        and not (sums and found.start() > sums.start())
    ]
    if not sums and ":" not in shown and not words.find(shown, "equals"):
        joins += [found.span() for found in re.finditer(r" \+ (?!time)", shown)]
    return _between(text, joins)


def labelled(text: str) -> tuple[str, str] | None:
    """What stands before and after a colon, a dash or an arrow."""
    found = LABEL_END.search(masked(text))
    return (text[: found.start()].strip(), text[found.end() :].strip()) if found else None


def bracketed(text: str) -> tuple[str, list[str], str]:
    """What stands before the first bracket, inside each pair, and after or between them."""
    pairs = list(re.finditer(rf"[(\[{{]({HIDDEN}*)(?:[)\]}}]|$)", masked(text)))
    if not pairs:
        return text.strip(), [], ""
    before = text[: pairs[0].start()]
    after = _between(text, [(0, pairs[0].end()), *(pair.span() for pair in pairs[1:])])
    return before.strip(), [text[slice(*pair.span(1))].strip() for pair in pairs], " ".join(after)


def bare(text: str) -> str:
    """An item's name, without whatever is said about it."""
    before = bracketed(text)[0]
    return ((labelled(before) or (before,))[0]).partition("=")[0].strip(" \"'“”.")
