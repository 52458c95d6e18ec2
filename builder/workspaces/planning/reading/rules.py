"""Recognises a sentence that asks for a rule, and divides it into its trigger and its action."""

import re

from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.reading import pieces

ACTIONS = ("make", "set", "send")
SHOULD = re.compile(r"\b(should|must|becomes?|gets?|is (set|marked|created)|automatically)\b", re.I)


def is_rule(sentence: str, words: Words) -> bool:
    return halves(sentence, words) is not None


def halves(sentence: str, words: Words) -> tuple[str, str] | None:
    """What sets a rule off and what it does, whichever the author put first."""
    sentence = without_preamble(sentence, words)
    shown = pieces.masked(sentence)
    when = words.find(shown, "when")
    if when and when.start() == 0:
        return _trigger_first(sentence[when.end() :], words)
    if " → " in shown and words.starts(sentence.rpartition(" → ")[2], *ACTIONS):
        trigger, _, action = sentence.rpartition(" → ")
        return (trigger, action) if len(action.split()) > 1 and len(trigger.split()) > 1 else None
    for when in words.find_all(shown, "when"):
        action, trigger = sentence[: when.start()], sentence[when.end() :]
        plain = not re.search("[,:]", shown) and when[0] not in ("on", "after", "al", "si", "se")
        wanted = words.without_leading(action, "then", "pronoun", "to", "add")
        acts = words.starts(action, *ACTIONS, "then") or words.starts(wanted, "send")
        defines = words.find(action, "table", "workspace", "field") or action.endswith("and ")
        if plain and acts and not defines:
            return trigger.strip(), action.strip()
    return None


def without_preamble(sentence: str, words: Words) -> str:
    """Without "Rule 2:" or "Also,"."""
    parts = pieces.labelled(sentence)
    if parts and words.find(parts[0], "rule") and len(parts[0].split()) <= 6:
        sentence = parts[1]
    return words.without_leading(sentence, "leading", "and").strip(" .")


def _trigger_first(rest: str, words: Words) -> tuple[str, str] | None:
    shown = pieces.masked(rest)
    breaks = sorted(
        [*re.finditer(",|→|:", shown), *words.find_all(shown, "then")], key=re.Match.start
    )
    for found in breaks:
        action = words.without_leading(rest[found.end() :], "then", "trailing")
        habit = words.starts(action, "pronoun") and not re.search(r"should|want|like", action)
        if (words.find(action, *ACTIONS) or SHOULD.search(action)) and not habit:
            return rest[: found.start()].strip(), action
    verbs = [
        found
        for found in words.find_all(shown, *ACTIONS)
        if len(shown[: found.start()].split()) > 1
    ]
    verbs = [
        found for found in verbs if len(shown[found.end() :].split()) > 1 and found[0] != "created"
    ]
    if (
        verbs
        and not breaks
        and not words.find(shown[verbs[0].start() - 4 : verbs[0].start()], "pronoun")
    ):
        return rest[: verbs[0].start()].strip(), rest[verbs[0].start() :]
    return None
