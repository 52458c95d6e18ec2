"""Telling a request about the look from look words inside content."""

from sketch.look.style import Wish
from sketch.routing import meaning, slips
from sketch.routing.colours import colour_rule
from sketch.routing.rules import has, without, words_besides
from sketch.routing.wishes import read_wishes, wish_rules

LIKELY = 0.3
ADDING = "^<lead>(add|include|list)"


def look_in(text: str, page_words: str = "") -> list[Wish]:
    """The wishes in a clause; none unless the whole clause is about the look."""
    return _as_typed(text, page_words) or _as_meant(text, page_words)


def _as_meant(text: str, page_words: str) -> list[Wish]:
    """A word is taken for a slip only if nothing else could be meant for the page."""
    meant = slips.mended(text)
    if meant == text or has(ADDING, text):
        return []
    if words_besides("<look_glue>", read_wishes(meant)[1]):
        return []
    return _as_typed(meant, page_words)


def _as_typed(text: str, page_words: str) -> list[Wish]:
    if has("<not_look>", text):
        return []
    wishes, rest = read_wishes(text)
    framed = has("<look_noun>|<look_frame>", text)
    if not wishes:
        return _by_mood(text) if framed else []
    if _is_about_things(text, wishes, page_words):
        return []
    unknown = words_besides("<look_glue>", without("<comparison>", rest))
    if not unknown:
        return wishes
    scores = meaning.scores("moves", text)
    lead = scores.pop("look") - max(scores.values())
    return wishes if lead > (-0.25 if framed else 0.15) else []


def is_about_look(text: str) -> bool:
    """True of "the colours are wrong", which holds no wish that could be granted."""
    if has("<not_look>", text) or not has("<look_noun>|<look_frame>", text):
        return False
    return has("<impression>", text) or meaning.best("moves", text)[0] == "look"


def can_stand_alone(text: str) -> bool:
    """False of "blue" in "we sell scarves in red and blue"."""
    return has("<look_noun>|<look_frame>|<text_word>|<heading_word>|<room>|<look_order>", text)


def _is_about_things(text: str, wishes: list[Wish], page_words: str) -> bool:
    """Flowers, chocolate and olives may be goods; a title may be reworded."""
    if has("<look_noun>", text):
        return False
    if any(wish.field == "motif" for wish in wishes):
        return not has("<plainly_motif>", text)
    if has("<heading_word>|text|words|writing|copy", text) and not has("<type_word>", text):
        return has("<tone_of_voice>", text)
    colour = colour_rule().search(text)
    if not colour or has("<look_frame>|<dash_of_colour>", text):
        return False
    if has("^<lead><removing>", text):
        return colour[0].endswith("s") or colour[0].lower() in page_words.lower()
    return has(ADDING, text) or has("<goods>$", colour[0])


def _by_mood(text: str) -> list[Wish]:
    if not is_about_look(text):
        return []
    name, score = meaning.best("moods", text)
    return [wish_rules()[name]] if score > LIKELY else []
