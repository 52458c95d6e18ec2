"""How alike two texts are, and names made from words."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import snowballstemmer

from builder.workspaces.planning.language.names import fold, words_of
from studio.engines import embeddings

SMALL_WORDS = frozenset(
    words_of(
        "a an the and or of to for in on at by with from about as is are be it its their they "
        "them our we us you your my me i this that these those s t any all some can could "
        "should would will do does have has if when what which who how up out not no so also "
        "just please there"
    )
)
# These are in most briefs, so that sharing one shows nothing.
COMMON_WORDS = frozenset(
    words_of(
        "customer customers caller callers people agent assistant bot question questions "
        "answer answers help handle give get make take provide existing new want like need"
    )
)


@lru_cache(maxsize=8192)
def stems(text: str) -> frozenset[str]:
    words = [word for word in words_of(text) if word not in SMALL_WORDS | COMMON_WORDS]
    stemmed = snowballstemmer.stemmer("english").stemWords(words)
    return frozenset(stem[:7] for stem in stemmed)


def share_in(phrase: str, text: str) -> float:
    """How much of what the phrase says is in the text."""
    return len(stems(phrase) & stems(text)) / max(len(stems(phrase)), 1)


def likeness(text: str, others: Sequence[str]) -> list[float]:
    """From 0 to 1, by shared words and, where it is available, by meaning."""
    by_words = [share_in(text, other) for other in others]
    if not others or not embeddings.available():
        return by_words
    first, *rest = embeddings.embed([text, *others])
    return [(float(first @ row) + words) / 2 for row, words in zip(rest, by_words, strict=True)]


def nearest(text: str, others: Sequence[str], least: float) -> int | None:
    scores = likeness(text, others)
    return scores.index(max(scores)) if scores and max(scores) >= least else None


def key_for(label: str, taken: Iterable[str] = (), otherwise: str = "step") -> str:
    words = re.findall(r"[a-z][a-z0-9]*", fold(label))
    kept = [word for word in words if word not in SMALL_WORDS - {"up", "out"}]
    base = "_".join(kept[:4])[:44].strip("_") or otherwise
    used = set(taken)
    keys = (base if n == 1 else f"{base}_{n}" for n in range(1, len(used) + 2))
    return next(key for key in keys if key not in used)


def spoken(key: str) -> str:
    return key.replace("_", " ")


def names_in(text: str) -> list[str]:
    """Runs of capitalised words, but for a lone word that only begins a sentence."""
    word = r"(?:(?:Dr|St|Mrs?|Ms)\. )?[A-ZÀ-Þ][\w'’-]*"
    runs = re.finditer(rf"(?<![\w'’]){word}(?: (?:(?:&|of|de|la|del|the) )?{word})*", text)
    found = []
    for run in runs:
        first, _, rest = run[0].partition(" ")
        opens = not text[: run.start()].strip() or text[: run.start()].rstrip()[-1] in ".!?"
        if opens and words_of(first)[0] in SMALL_WORDS - {"the"}:
            found.append(rest)
        elif rest or not opens:
            found.append(run[0])
    return [name for name in found if len(name) > 2 and not name.startswith(("I'", "I’"))]


def figures_in(text: str) -> int:
    """The numbers and addresses that a customer might be told. “24/7” is only a wish."""
    return len(re.findall(r"\d[\d.,:]*|@", re.sub(r"24 ?[/x] ?7(/365)?", "", text)))


def has_details(text: str) -> bool:
    """Whether it gives something that could not be guessed: a number, an address, a name."""
    return bool(re.search(r"\d|@|www\.|https?:", text) or names_in(text))
