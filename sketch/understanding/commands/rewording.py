"""Asking for other words without giving them: "make the headline shorter"."""

from sketch.understanding.commands.texts import text_address
from sketch.understanding.draft import Draft
from sketch.understanding.finding import hero_address
from sketch.understanding.grounding import is_grounded
from sketch.understanding.model import REWORDING, Model, brief
from sketch.understanding.values import values_in
from sketch.understanding.words import as_sentence, bare, capitalised, key_words, pattern

ATTEMPTS = 2
LONGEST_TEXT = 500
NO_BETTER = "I couldn’t find better words. Tell me what it should say, or click it to edit it."

_MANNER = r"""(?:(?:sound|read|feel|be) )?(?:a bit |a little |much |way )?
    (?:(?:more|less) \w+|\w+er\b|catchy|punchy|snappy|short|friendly|fun|formal|casual)"""
WISHES = (
    pattern(rf"make (?P<what>.+?) {_MANNER}.*"),
    pattern(rf"(?P<what>.+?) (?:should|could|needs to) (?=sound|read|be){_MANNER}.*"),
    pattern(r"""(?:rewrite|reword|rephrase|shorten|lengthen|expand|improve|simplify|tighten|polish
        |change|redo) (?P<what>.+?)(?: (?:to|so|in an?) .*)?"""),
    pattern(r"""(?:give me|try|write|i want|i'd like|come up with|think of|use|have)\s
        (?:an? (?:different|new|more \w+|\w+er)|another) (?P<what>.+)"""),
    pattern(r"i (?:don't|do not) like (?P<what>[^,]+).*"),
    pattern(
        r"(?P<what>the .+?) (?:is|sounds) (?:too \w+|(?:a bit )?(?:boring|dull|cheesy|bland)).*"
    ),
)
MENTIONS = (
    pattern(r"(?:mention|put|include|add|say) (?P<topic>.+) (?:in|to) (?P<what>the .+)"),
    pattern(r"(?P<what>the .+?) (?:should|needs to|must) (?:mention|include) (?P<topic>.+)"),
)
THE_WORDS = pattern(r"it|this|everything|(?:the )?(?:page|text|wording|words|copy|tone|writing)")


def reword(draft: Draft, sentence: str, model: Model) -> bool:
    for shape in (*MENTIONS, *WISHES):
        match = shape.fullmatch(sentence)
        if match is None:
            continue
        topic, general = match.groupdict().get("topic", ""), THE_WORDS.fullmatch(match["what"])
        address = "hero.headline" if general else text_address(draft, match["what"])
        if not address or (topic and not address.startswith("hero.")):
            continue
        if not topic and values_in(sentence):
            continue
        old = draft.content.texts()[address]
        if old and len(old) <= LONGEST_TEXT:
            new = _reworded(old, sentence, topic, f"{draft.goal} {old} {sentence}", model)
        else:
            new = ""
        if topic and not new:
            new = f"{bare(old)}: {topic}" if old else topic
        if new:
            as_it_was = as_sentence(new) if old.endswith(".") else capitalised(bare(new))
            draft.write(address, as_it_was, plainly=not general)
        else:
            draft.remarks.append(NO_BETTER)
        return True
    return False


def _reworded(old: str, wish: str, topic: str, said: str, model: Model) -> str:
    """Empty if the model kept the text, lost one of its facts or added one."""
    for attempt in range(ATTEMPTS):
        new = model.ask(REWORDING, f"Text: {old}\nAsked: {brief(wish)}", attempt).new
        keeps_facts = set(values_in(old)) <= set(values_in(new))
        differs = bare(new).casefold() != bare(old).casefold()
        if (
            differs
            and keeps_facts
            and key_words(topic) <= key_words(new)
            and is_grounded(new, said)
        ):
            return new
    return ""


def names_the_top(sentence: str) -> bool:
    """Whether it asks for something in the headline or the line under it, not in a section."""
    matches = filter(None, (shape.fullmatch(sentence) for shape in (*MENTIONS, *WISHES)))
    return any(hero_address(match["what"]) for match in matches)
