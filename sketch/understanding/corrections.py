"""Corrections of something that the page already says. The old value goes."""

import re
from collections.abc import Iterator

from sketch.understanding.draft import Draft
from sketch.understanding.values import MONEY, NUMBER, TIME, values_in, without_values
from sketch.understanding.words import (
    SMALL_WORDS,
    as_sentence,
    bare,
    key_words,
    pattern,
    sentences,
    unquoted,
    whole,
    without_article,
)

_AMOUNT = rf"(?:{MONEY}|{TIME}|{NUMBER})"
CONTRASTS = (
    pattern(r"^(?:it's |it is )?not (?P<old>[^,]+?)(?:,| but) (?=.)"),
    pattern(r"""(?:,| and| [-–—])? (?<!\bis )(?<!\bare )(?<!re )(?<!\bdo )(?<!\bbut )
        (?:not|instead of|rather than) (?:on |at |in |from |until |till )?
        (?P<old>[^,;]+?)(?: any ?more| now)?(?=[,;]|$)"""),
    pattern(rf",? (?:up from|down from|it was|they were) (?P<old>{_AMOUNT})$"),
    pattern(rf"(?<!open)(?<!opens) from (?P<old>{MONEY})(?= to {MONEY})"),
)
LEAD_IN = pattern(r"""^(?:(?:it|that|this)(?:'s| is| was| should (?:be|say|read|have been))|i meant?
    (?: to say)?|make (?:that|it)|(?:change|update) (?:that|it) to|should be|say)
    (?: actually| now)?,? """)
AN_ORDER = pattern(r"(?:make|change|set|update|move|put|raise|lower|increase|reduce) the\b")
LOOSE_ENDS = pattern(r",? (?:now|instead|actually|these days|from now on|sorry)\b")
MERELY_CHANGING = key_words("""change changed update moved move make meant new instead switch gone
    went set correct""")


def without_contrast(draft: Draft, sentence: str) -> tuple[str, str]:
    """ "It is £5, not £4" gives "It is £5" and "£4", if the page does say "£4"."""
    page = "\n".join(draft.content.texts().values())
    for shape in CONTRASTS:
        if match := shape.search(sentence):
            old = without_article(unquoted(match["old"]))
            amount = pattern(NUMBER).search(old) if pattern(_AMOUNT).fullmatch(old) else None
            rest = bare(sentence[: match.start()] + sentence[match.end() :])
            if old and whole(old).search(page):
                return rest, old
            if amount and re.search(rf"(?<![\d.]){re.escape(amount[0])}(?!\d)", page):
                return rest, amount[0]
    return sentence, ""


def swap(draft: Draft, rest: str, old: str) -> bool:
    """Put what the rest of the sentence offers in the place of `old`."""
    parts = _likeliest_parts(draft, rest, old)
    context = " ".join(_words_of(draft, part_id) for part_id in parts)
    led_in = LEAD_IN.match(rest)
    if not parts or not (led_in or draft.changing or key_words(rest) & key_words(context)):
        return False
    new = _counterpart(LOOSE_ENDS.sub("", LEAD_IN.sub("", rest)), old, context)
    if not new:
        return False
    for part_id in parts if values_in(old) else [""]:
        draft.replace(old, new, within=part_id, plainly=True)
    return True


def restate(draft: Draft, sentence: str) -> bool:
    """A sentence that says again what the page says, with another fact in it."""
    if draft.adding:
        return False
    plain = LOOSE_ENDS.sub("", LEAD_IN.sub("", sentence))
    frame, recent = _frame(plain), draft.recent()
    candidates = sorted(
        _sentences(draft),
        key=lambda each: (len(frame & _frame(each[1])), each[0].partition(".")[0] in recent),
        reverse=True,
    )
    # "Actually they start at 11am" can only mean the one time that the page gives.
    only_one = sum(bool(_changed_values(old, plain)) for _, old in candidates) == 1
    plain_enough = only_one and draft.correcting and pattern(r"(?:it|they|that)\b").match(sentence)
    for address, old in candidates:
        is_recent = address.partition(".")[0] in recent
        pairs = _changed_values(old, plain)
        if pairs and (plain_enough or _same_subject(draft, frame, _frame(old), is_recent)):
            says_no_more = frame <= _frame(old) or bool(AN_ORDER.match(sentence))
            says_it_all = _frame(old) <= frame and len(pairs) == len(values_in(old))
            if says_no_more or not says_it_all:
                for was, now in pairs:
                    draft.replace(was, now, within=address, plainly=True)
                return says_no_more
        elif not (draft.correcting and is_recent and _open_alike(old, plain)):
            continue
        draft.write(address, draft.content.texts()[address].replace(old, as_sentence(plain)))
        _retitle(draft, address.partition(".")[0], old, plain)
        return True
    return False


def _same_subject(draft: Draft, new: set[str], old: set[str], is_recent: bool) -> bool:
    if not new:
        return draft.changing and is_recent
    return new == old or (draft.changing and len(new & old) * 2 >= min(len(new), len(old) or 9))


def _open_alike(old: str, new: str) -> bool:
    """ "We use pine" and "We use oak": the same up to, and including, a word that matters."""
    shared = []
    for a, b in zip(old.casefold().split(), new.casefold().split(), strict=False):
        if a != b:
            break
        shared.append(a)
    return len(shared) >= 2 and not set(shared) <= SMALL_WORDS and old.endswith(".")


def _retitle(draft: Draft, part_id: str, old: str, new: str) -> None:
    """A heading that repeats the corrected words takes the new ones."""
    title = draft.content.texts().get(f"{part_id}.title", "")
    if key_words(title) & (key_words(old) - key_words(new)):
        fresh = [word for word in bare(new).split() if key_words(word) - key_words(old)]
        if fresh:
            draft.write(f"{part_id}.title", bare(as_sentence(" ".join(fresh[:5]))), plainly=False)


def _changed_values(old: str, new: str) -> list[tuple[str, str]]:
    """Pairs of an old value and the new one of its type."""
    before, after = values_in(old), values_in(new)
    pairs: list[tuple[str, str]] = []
    for kind in dict(after):
        was = [value for each, value in before if each == kind and (each, value) not in after]
        now = [value for each, value in after if each == kind and (each, value) not in before]
        if kind == "number":  # "3 dogs" does not correct "45 minutes".
            was = [w for w in was if now and _counted(new, now[0]) in ("", _counted(old, w))]
        elif kind == "day":
            now = [_as_many(day, like) for day, like in zip(now, was, strict=False)]
        pairs += zip(was, now, strict=False)
    return pairs


def _counted(sentence: str, number: str) -> str:
    """The stem of the word that follows the number, if it is one that matters."""
    following = sentence.partition(number)[2].split()[:1]
    return "".join(key_words("".join(following)))


def _as_many(day: str, like: str) -> str:
    """ "every Monday", but "on Mondays"."""
    return day.removesuffix("s") + "s" * like.endswith("days")


def _frame(sentence: str) -> set[str]:
    return key_words(without_values(sentence)) - MERELY_CHANGING


def _sentences(draft: Draft) -> Iterator[tuple[str, str]]:
    for address, text in draft.content.texts().items():
        if address.endswith((".text", ".tagline", ".headline")):
            yield from ((address, sentence) for sentence in sentences(text))


def _words_of(draft: Draft, part_id: str) -> str:
    return " ".join(text for at, text in draft.content.texts().items() if at.startswith(part_id))


def _likeliest_parts(draft: Draft, rest: str, old: str) -> list[str]:
    """Of the parts that say `old`, those that have most to do with the rest of the sentence."""
    texts, finder, recent = draft.content.texts(), whole(old), draft.recent()
    ids = {address.partition(".")[0] for address, text in texts.items() if finder.search(text)}
    fit = {i: (len(_frame(rest) & key_words(_words_of(draft, i))), i in recent) for i in ids}
    return [part_id for part_id in fit if fit[part_id] == max(fit.values())]


def _counterpart(rest: str, old: str, context: str) -> str:
    """The words that stand where `old` stood: a value of its type, or the sentence's new end."""
    if len(kinds := values_in(old)) == 1 and kinds[0][1] == old:
        offered = values_in(rest)
        alike = [value for kind, value in offered if kind == kinds[0][0]]
        if alike and kinds[0][0] == "day":
            return _as_many(alike[-1], old)
        if alike or offered:
            return (alike or [value for _, value in offered])[-1]
    known, words = key_words(context) - key_words(old), unquoted(rest).split()
    start = len(words)
    while start and not key_words(words[start - 1]) & known:
        start -= 1
    if start == 0 and len(words) > len(old.split()) + 2:
        start = len(words) - len(old.split())
    while start < len(words) and not key_words(words[start]):
        start += 1
    return " ".join(words[start:])
