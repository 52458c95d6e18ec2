"""The goal and the audience, quoted from what was said."""

import re

from sketch.routing import meaning
from sketch.routing.clauses import split
from sketch.routing.rules import bare, has, rule, trimmed, words
from sketch.routing.subjects import stems

LONGEST_QUOTE = 160
LIKELY = 0.45
SENTENCE_END = re.compile(r"(?<!\b[A-Z][a-z])(?<!\bMrs)[.!?;](?: |$)")
AFTERTHOUGHT = (
    "<softener>|instead|<mostly>|now|after all|in particular|in the main|then|and|but|it's"
)


def audience_in(text: str) -> tuple[str, str] | None:
    """Who the page is for, and whatever was said before that."""
    if has("^<lead>(say|mention|write|add|put)|(thanks|thank you) for", text):
        return None
    if found := rule("<audience_named>").search(text):
        who = _quote(text[found.end() :])
    elif found := rule("<audience_hinted>").search(text):
        who = _quote(text[found.end() :])
        if not _is_audience(who, found[0]) or has("<offer_for>", text):
            return None
    elif found := rule("<audience_before>").search(text):
        return _quote(trimmed("<opener>", text[: found.start()])), ""
    else:
        return _audience_alone(text)
    return (who, text[: found.start()]) if who else None


def goal_in(text: str) -> str:
    """The thing that the page is for, or failing that the words themselves."""
    for pattern in ("<goal_named>", "<goal_owned>"):
        found = rule(pattern).search(text)
        goal = _quote(text[found.end() :]) if found else ""
        if stems(goal):
            return _quote(rule("<after_goal>").split(goal)[0])
    text = rule("^<lead>instead of( <word>){1,4}?(?=,| (let's|i|we|make) )").sub("", text)
    request = trimmed("<opener>|<asking>|<goal_wanted>|me|it|it's|to", text, end=AFTERTHOUGHT)
    return _quote(rule("<after_goal>").split(request)[0]) or text[:LONGEST_QUOTE]


def is_only_a_detail(text: str) -> bool:
    """A price, hours or a phone number does not say what a page is for."""
    about_them = has(
        "<business>|<goal_owned>|for (a|an|my|our)|(i|we) (?!open|close)<offering>", text
    )
    return has("<detail>", text) and not about_them and len(split(text)) <= 2


def audience_of_goal(goal: str) -> str:
    """ "Pottery classes for beginners" says who they are for."""
    *before, who = rule("for").split(goal)
    return _quote(who) if before and _names_people(who.strip()) else ""


def new_goal_in(text: str, goal: str) -> str | None:
    """Another goal than the present one; empty if the author starts over without naming it."""
    if has("<same_goal>", text):
        return None
    leaving = has("<starting_over>", text) or _drops(text, goal)
    if found := rule("<goal_replaced>").search(text):
        named = _quote(text[found.end() :])
        loose = has("switch|switching|into|to$", found[0])
        if stems(named) - stems(goal) and (leaving or not _is_refinement(named, goal, text, loose)):
            return named
    if leaving:
        rest = rule("<before_new_goal>").split(text)[-1]
        return goal_in(trimmed("<opener>|with|as", rest)) if stems(rest) else ""
    if has("<instead>", text) and has("<goal_wanted>|it's|<goal_owned>|doing|be", text):
        label, score = meaning.best("moves", text)
        if label == "new_goal" and (score > 0.5 or has("<business>", text)):
            return goal_in(trimmed("<opener>|<instead>|i've|i", text))
    return None


def _audience_alone(text: str) -> tuple[str, str] | None:
    """For "landlords, mostly" and wordings that no rule knows: the people at either end."""
    pieces = [trimmed("<opener>", piece) for piece in rule("<around_audience>").split(text)]
    people = [piece for piece in pieces if _names_people(piece) and not has("^<pronoun>", piece)]
    if len(pieces) == 1 or not people or has(r"<fact>|<page_part>", text):
        return None
    label, score = meaning.best("moves", text)
    return (_quote(people[-1]), "") if label == "audience" and score > LIKELY else None


def _drops(text: str, goal: str) -> bool:
    found = rule("<dropping>").search(text)
    if not found or not stems(found[0]) & stems(goal) or has("<page_part>", text):
        return False
    rest = text[: found.start()] + text[found.end() :]
    return has("<page>|<business>|instead|let's", rest) or has("forget", found[0])


def _is_refinement(named: str, goal: str, text: str, loose: bool) -> bool:
    if loose:
        return not has("<business>", named) and meaning.best("moves", text)[0] != "new_goal"
    if has("<instead>", text):
        return False
    return stems(goal) <= stems(named) or _names_people(named)


def _is_audience(who: str, opening: str) -> bool:
    """After "it's for", any plural will do."""
    plural = has(r"^(?!<determiner> )(<word> ){0,2}\w+s$", who) and has("<the_page>|it's", opening)
    return plural or _names_people(who)


def _names_people(text: str) -> bool:
    head = rule("who|that|with|in|from|looking|wanting").split(text)[0]
    return has("<people>", head) and not has("^(a|an|my|our)( <word>){0,4} <business>", head)


def _quote(text: str) -> str:
    sentence = SENTENCE_END.split(text)[0]
    quote = trimmed("<mostly>|<softener>|for|at", sentence, end=AFTERTHOUGHT)
    if len(quote) > LONGEST_QUOTE:
        quote = bare(quote[:LONGEST_QUOTE].rpartition(" ")[0] or quote[:LONGEST_QUOTE])
    return quote if words(quote) else ""
