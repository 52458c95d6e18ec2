"""Finding colours in a clause, and the part of the page that each is for."""

import re
from functools import cache

from sketch.look.names import SHADES, named_colours, shaded
from sketch.look.style import Colour, Wish
from sketch.look.tones import Tone
from sketch.routing.rules import has, rule

PARTS = {
    "background": "<background_word>",
    "text": "text|writing|words|fonts?|lettering|letters",
    "accent": "accents?|buttons?|highlights?|links?|details|<heading_word>",
}
UNWANTED = "(<without>|<less>)( (the|that|this|all|much|so|it|of|with)){0,3}$"
PAPER_LIGHTNESS = 0.9


@cache
def colour_rule() -> re.Pattern[str]:
    names = "|".join(name.replace(" ", "[ -]") for name in sorted(named_colours(), key=len)[::-1])
    shades = "|".join(SHADES)
    return re.compile(
        rf"(?<![\w#])(?P<shades>(?:(?:{shades}|warm|cool)[ -](?:shade of )?){{0,3}})"
        r"(?!white[ -]space)"
        rf"(?:(?P<code>#[0-9a-f]{{6}}|#[0-9a-f]{{3}})|(?P<name>{names})(?:s|e?r|ish|y)?)"
        rf"(?:[ -](?:blue|green|red|pink|grey|gray|yellow|brown|purple|orange|white))?\b",
        re.IGNORECASE | re.ASCII,
    )


def read_colours(text: str) -> tuple[list[Wish], str]:
    """The wishes, and the words that they did not use."""
    found = list(colour_rule().finditer(text))
    wanted = [match for match in found if not _unwanted(text, match)]
    rest = colour_rule().sub(" ", text)
    if len(wanted) == 1 and (
        shift := re.match(r" (?:a \w+ )?(darker|lighter|paler|deeper)", text[wanted[0].end() :])
    ):
        way = 1 if shift[1] in ("lighter", "paler") else -1
        return [Wish(_part(text, wanted[0]) or "accent", by=way)], rest.replace(shift[1], " ")
    if found and not wanted:
        soften = has("<less>", text)
        return [Wish("calmness" if soften else "accent", by=1 if soften else 0)], rest
    wishes: dict[str, Wish] = {}
    parts = {match: _part(text, match) for match in wanted}
    for match in wanted:
        colour = _colour(match)
        field = parts[match] or _free_part(colour, {*wishes, *parts.values()}, len(wanted))
        wishes.setdefault(field, Wish(field, colour, name=match[0].lower()))
    return list(wishes.values()), rest


def _unwanted(text: str, match: re.Match[str]) -> bool:
    before, after = text[: match.start()], text[match.end() :]
    replaced = (
        has("(change|turn|make) the$", before.rstrip())
        and colour_rule().search(after)
        and has("^(to|into)", after.strip())
    )
    complaint = has("^(is|looks)( <word>){0,2} (too|horrible|awful|wrong)", after.strip())
    return bool(replaced) or complaint or has(UNWANTED, before.rstrip())


def _colour(match: re.Match[str]) -> Colour:
    if code := match["code"]:
        colour = Colour.from_hex(code if len(code) == 7 else "".join(c * 2 for c in code[1:]))
    else:
        colour = named_colours()[match["name"].casefold().replace("-", " ")]
    shades = re.findall(r"\w+", match["shades"].lower())
    return shaded(colour, [shade for shade in shades if shade in SHADES])


def _part(text: str, match: re.Match[str]) -> str:
    """The part that is named just after the colour, or else before it."""
    after = text[match.end() :].lstrip()
    for field, pattern in PARTS.items():
        if has(f"^(colou?r(ed)? )?((for|as|on|in) )?(the |a )?({pattern})", after):
            return field
    before = text[: match.start()]
    if has("on( a)?$", before.rstrip()) and colour_rule().search(before):
        return "background"
    nearby = rule("and|with").split(colour_rule().sub(" and ", before))[-1]
    return next((field for field, pattern in PARTS.items() if has(pattern, nearby)), "")


def _free_part(colour: Colour, taken: set[str], count: int) -> str:
    tone = Tone.of(colour)
    paper = tone.lightness > PAPER_LIGHTNESS and tone.chroma < 0.06
    night = tone.lightness < 0.25 and tone.chroma < 0.02 and count == 1
    if (paper or night) and "background" not in taken:
        return "background"
    return "second" if "accent" in taken else "accent"
