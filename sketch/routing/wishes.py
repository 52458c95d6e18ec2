"""Turning words about the look into wishes."""

import re
from functools import cache

from sketch.look.style import Style, Wish
from sketch.routing.colours import read_colours
from sketch.routing.rules import grammar, has, rule, without

WISH_RULE = re.compile(r"(?P<field>\w+?)_(?:(?P<way>up|down)|is_(?P<value>\w+))")
# What "not like that" means for a closed set. The others move on to their next choice.
OPPOSITES: dict[tuple[str, object], str | int] = {
    ("darkness", 3): 0,
    ("darkness", 0): 3,
    ("corners", "round"): "square",
    ("corners", "square"): "round",
    ("shadows", True): False,
    ("shadows", False): True,
    ("typeface", "serif"): "sans",
    ("typeface", "elegant"): "sans",
    ("typeface", "geometric"): "serif",
}
CHANGEABLE = {
    "typeface": "<type_word>",
    "layout": "layout|arrangement|rearrange",
    "motif": "patterns?|motifs?|decorations?",
    "accent": "colou?rs?|palette",
}


def read_wishes(text: str) -> tuple[list[Wish], str]:
    """The wishes in a clause, and the words that they did not use."""
    wishes, rest = read_colours(text)
    for name, wish in wish_rules().items():
        while found := rule(f"<{name}>").search(rest):
            wishes.append(_aimed(_as_meant(wish, found, rest), found[0], text))
            rest = f"{rest[: found.start()]}~{rest[found.end() :]}"
    wishes += _sizes(rest)
    if not wishes:
        wishes = _other_choices(text)
    return wishes, without("<bigger>|<smaller>|<room>" if wishes else "~", rest)


@cache
def wish_rules() -> dict[str, Wish]:
    wishes = {}
    for name in grammar():
        if (parts := WISH_RULE.fullmatch(name)) and parts["field"] in Style.model_fields:
            if parts["way"]:
                wishes[name] = Wish(parts["field"], by=1 if parts["way"] == "up" else -1)
            else:
                style = Style.model_validate({parts["field"]: parts["value"]})
                wishes[name] = Wish(parts["field"], getattr(style, parts["field"]))
    return wishes


def _as_meant(wish: Wish, found: re.Match[str], text: str) -> Wish:
    before, after = text[: found.start()].rstrip(), text[found.end() :].lstrip()
    if has("<never_reversed>", found[0]) or has("^enough", after):
        return wish
    grumbled = (
        has("<grumble>", before)
        and not has(r"\w+er|more", found[0])
        and not has("should|could|so it|make", before)
    )
    if not (
        has("<reversing>", before)
        or has("<complaint>", found[0])
        or grumbled
        or has("^(off|away)", after)
    ):
        return wish
    if wish.by:
        return Wish(wish.field, by=-wish.by)
    if wish.field == "motif":
        return Wish("motif", "none")
    opposite = OPPOSITES.get((wish.field, wish.to))
    return Wish(wish.field, by=1) if opposite is None else Wish(wish.field, opposite)


def _aimed(wish: Wish, word: str, text: str) -> Wish:
    """The same word asks for different things of the text and of the whole page."""
    about_text = has("<text_word>|<heading_word>", text)
    if (
        wish.field == "darkness"
        and wish.by
        and about_text
        and not has("<background_word>|and", text)
    ):
        return Wish("contrast", by=1 if has("too|so", text) else wish.by)
    if wish.field == "darkness" and has("bright(er|en)?", word) and has("colou?rs?", text):
        return Wish("calmness", by=wish.by)
    if wish.field == "weight" and not about_text:
        return Wish("calmness", by=-wish.by)
    if wish.field == "calmness" and has("<type_word>", text) and not has("colou?rs?|and", text):
        return Wish("typeface", "sans" if wish.by > 0 else "rounded")
    if wish.field == "calmness" and has("plain", word) and has("<background_word>", text):
        return Wish("motif", "none")
    return wish


def _sizes(text: str) -> list[Wish]:
    size = rule("(?P<up><bigger>)|<smaller>").search(text)
    way = 1 if not size or size["up"] else -1
    found = size or rule("<room>").search(text)
    if not found:
        return []
    if (
        has("<reversing>", text[: found.start()].rstrip())
        or (not size and has("too (much|many)|wasted|empty", text))
        or (size and has("<size_complaint>", text))
    ):
        way = -way
    if not size and has("(not|n't) enough", text):
        way = 1
    if has("<room>", text):
        return [Wish("spacing", by=way)]
    return [Wish("heading_size" if has("<heading_word>", text) else "text_size", by=way)]


def _other_choices(text: str) -> list[Wish]:
    """ "Try another font" and "no pattern"."""
    if has(CHANGEABLE["motif"], text) and has("<without>", text):
        return [Wish("motif", "none")]
    if not has("<different>", text):
        return []
    fields = [field for field, pattern in CHANGEABLE.items() if has(pattern, text)]
    if has("<background_word>", text) and fields in ([], ["accent"]):
        return [Wish("background")]
    return [Wish(field, by=int(field != "accent")) for field in fields]
