"""Sentences, key words and tidying."""

import re
from functools import cache, lru_cache

import snowballstemmer


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Ignores case and the source's line breaks. An apostrophe may be curly, or be left out."""
    return re.compile(re.sub(r"\n\s*", "", source).replace("'", "['’]?"), re.IGNORECASE)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


SMALL_WORDS = word_set("""
    a about actually after all also am an and any anymore are aren as at be been before being both
    but by can could d did do does doesn doing don each even every for from get got had has have he
    her here him his how i if in instead into is isn it its just let like ll m me more most much my
    no not now of off oh ok okay on one only or our ours out over please re really s she should so
    some sorry still such t than that the their them then there these they thing things this those
    to too up us ve very was we well were what when where which while who why will with would yes
    you your
""")
QUOTE = r"""(?:"[^"]+"|“[^”]+”|(?<!\w)[‘\x27].+?[’\x27](?!\w))"""
QUOTED = re.compile(QUOTE)
WORD = re.compile(r"[^\W_]+")
SENTENCE_END = re.compile(r"(?<=[.!?…])[\"”’]?(\s+)|(\s*\n\s*)")
ABBREVIATION = re.compile(r"(?i:\b(mr|mrs|ms|dr|prof|e\.g|i\.e|approx|incl|tel))\.$|\b[A-Z]\.$")
MAY_END_A_SENTENCE = re.compile(r"\b(st|rd|ave|no|co|ltd|etc|[ap]\.m)\.$", re.IGNORECASE)
OPENS_A_SENTENCE = re.compile(r"(We|I|Our|My|The|It|You|They|Call|Email|Add|And|Also|Open)\b")
ALWAYS_CAPITAL = re.compile(r"(?<!\S)(?:i(?=[ '’])|(?:mon|tues|wednes|thurs|fri|satur|sun)day)")
LIST_SEPARATOR = pattern(r"\s*[,;] (?:and |or )?| and | or | plus ")


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(word.casefold()))


def key_words(text: str) -> set[str]:
    """The stems of the words that carry meaning."""
    return {stem(word) for word in WORD.findall(text.casefold()) if word not in SMALL_WORDS}


def sentences(text: str) -> list[str]:
    """A line is a sentence too. Quotations and abbreviations are not split."""
    quotes = [match.span() for match in QUOTED.finditer(text)]
    found, start = [], 0
    for match in SENTENCE_END.finditer(text):
        gap = match.start(1) if match[1] else match.start(2)
        before = text[max(start, gap - 12) : gap]
        runs_on = ABBREVIATION.search(before) or (
            MAY_END_A_SENTENCE.search(before) and not OPENS_A_SENTENCE.match(text, match.end())
        )
        if "\n" in match[0] or not (runs_on or any(a < gap < b for a, b in quotes)):
            found.append(text[start:gap])
            start = match.end()
    return [" ".join(each.split()) for each in [*found, text[start:]] if each.strip()]


def split_outside_quotes(separator: re.Pattern[str], text: str) -> list[str]:
    """Each piece keeps the separator that follows it, so that pieces can be joined again."""
    quotes = [match.span() for match in QUOTED.finditer(text)]
    cuts = [
        m.end() for m in separator.finditer(text) if not any(a < m.end() < b for a, b in quotes)
    ]
    return [text[a:b] for a, b in zip([0, *cuts], [*cuts, len(text)], strict=True) if a < b]


def list_entries(text: str) -> list[str]:
    return [entry for each in LIST_SEPARATOR.split(text) if (entry := bare(each))]


def bare(text: str) -> str:
    """Without the punctuation, or the joining word, that it was cut off at."""
    text = re.sub(r"[,;]? (?:and|but|then|plus)\s*$", "", text.strip(), flags=re.IGNORECASE)
    text = text.strip(" ,;:–—").removeprefix("- ").removesuffix(" -")
    return text if re.search(r"\b[ap]\.m\.$", text) else text.rstrip(". ")


def unquoted(text: str) -> str:
    text = bare(text)
    return text[1:-1].strip() if QUOTED.fullmatch(text) else text


def without_article(text: str) -> str:
    return re.sub(r"^(?:(?:a|an|the|our|my|some|all|any) )+", "", text, flags=re.IGNORECASE)


def capitalised(text: str) -> str:
    """Leaves alone what has a spelling of its own, such as "iPhone" or an email address."""
    first = text.split(" ", 1)[0]
    if re.search(r"[A-Z@]|\w\.\w", first):
        return text
    return text[:1].upper() + text[1:]


def as_sentence(text: str) -> str:
    text = capitalised(ALWAYS_CAPITAL.sub(lambda word: word[0].capitalize(), bare(text)))
    return text if not text or text.rstrip("\"”’'")[-1:] in ".!?…。؟" else f"{text}."


def whole(text: str) -> re.Pattern[str]:
    """Finds the text, but not as a piece of a longer word or number."""
    return re.compile(rf"(?<!\w)(?<!\d[.,:]){re.escape(text)}(?!\w|[.,:]\d)", re.IGNORECASE)
