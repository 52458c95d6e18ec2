"""Edits that change a setting."""

import re

from builder.agents.planning.designing import guards, wording
from builder.agents.planning.designing.schedules import schedule_in
from builder.agents.planning.designing.settings import apply_settings, rules_out_handoff
from builder.agents.planning.designing.translation import kept_terms, sides
from builder.agents.planning.interface import Research
from builder.agents.planning.language import cues
from builder.agents.planning.language.sentences import Sentence, quotation_in
from builder.agents.planning.language.world import languages_in
from builder.agents.planning.reading.phrases import gives_work, verb_phrases
from builder.agents.planning.reading.roles import is_setting
from builder.agents.shapes.base import AgentType
from builder.agents.shapes.capabilities import Handoff, Translation, Trigger
from builder.agents.shapes.overview import Overview


def switch_setting(
    overview: Overview, sentence: Sentence, agent_type: AgentType, research: Research
) -> bool:
    """Says whether that was all that the sentence asked for."""
    settings, text = overview.capabilities, sentence.english
    if settings.translation and _switch_translation(settings.translation, sentence):
        return True
    if settings.trigger and (schedule := schedule_in(text)):
        settings.trigger = Trigger(type="schedule", schedule=schedule)
        return not verb_phrases(text)
    if agent_type in ("voice", "chat") and _switch_talk(overview, sentence):
        return True
    apply_settings(settings, sentence, agent_type)
    if guards.waives_verification(text):
        guards.waive_verification(overview, text)
        if settings.identity is None:
            overview.rules = [
                rule for rule in overview.rules if not guards.demands_verification(rule)
            ]
        return True
    if (
        guards.demands_verification(text)
        and agent_type != "background"
        and not gives_work(sentence)
    ):
        guards.demand_verification(overview, text)
        guards.settle_identity(overview, research.identity)
        return True
    return is_setting(sentence)


def _switch_talk(overview: Overview, sentence: Sentence) -> bool:
    settings, text = overview.capabilities, sentence.english
    worded = re.search(r"(?i)\b(greeting|ending)\b.*?(?: to| be| say|:) (.+)", sentence.text)
    if worded and not quotation_in(sentence.text):
        setattr(settings, worded[1].lower(), worded[2].strip())
        return True
    if rules_out_handoff(text):
        promised = settings.handoff.when if settings.handoff else []
        overview.rules = [rule for rule in overview.rules if rule not in promised]
        settings.handoff = None
        if not cues.starts(text, "remove") and not text.lower().startswith("turn"):
            wording.keep(overview.rules, [sentence.text])
        return True
    if settings.handoff is None and cues.has(text, "handoff") and not cues.has(text, "forbids"):
        settings.handoff = Handoff()
        overview.rules = [rule for rule in overview.rules if not rules_out_handoff(rule)]
        return not cues.has(text, "exception")
    named = languages_in(text)
    if len(named) == 1 and re.search(
        r"(?i)^(?=.*\b(only|always)\b).*(speak|repl|answer|resp)", text
    ):
        settings.language = named[0][0].title()
    return False


def _switch_translation(translation: Translation, sentence: Sentence) -> bool:
    if terms := kept_terms(sentence):
        translation.keep = list(dict.fromkeys([*translation.keep, *terms]))[:100]
        return True
    incoming, outgoing = translation.incoming, translation.outgoing
    text = re.sub(r"(?i)\b(instead of|not|rather than|from(?= \w+ to)) \w+", "", sentence.english)
    if not languages_in(text):
        return False
    theirs, ours = sides(text, incoming.target)
    theirs = theirs if theirs.lower() in text.lower() else incoming.source
    incoming.source, incoming.target, outgoing.source, outgoing.target = theirs, ours, ours, theirs
    return True
