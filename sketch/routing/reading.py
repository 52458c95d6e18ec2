"""Sorting the clauses of a phrase into look, deferrals, audience and words for the page."""

from dataclasses import dataclass, field

from sketch.look.style import Wish
from sketch.routing import looks, parking, purpose
from sketch.routing.clauses import Clause, join, split
from sketch.routing.rules import bare, has, words_besides


@dataclass
class Reading:
    wishes: list[Wish] = field(default_factory=list)
    parked: list[str] = field(default_factory=list)
    audience: str = ""
    content: list[Clause] = field(default_factory=list)


def read(text: str, page_words: str) -> Reading:
    reading = Reading()
    for sentence in _requests(split(text)):
        if has("<leaving_alone>", join(sentence)):
            continue
        if not (_read_deferral(reading, sentence) or _read_audience(reading, sentence)):
            _read_look(reading, sentence, page_words)
    if reading.wishes or reading.parked or reading.audience:
        colours = {wish.name for wish in reading.wishes if wish.name}
        reading.content = [clause for clause in reading.content if not _is_comment(clause, colours)]
    return reading


def _requests(clauses: list[Clause]) -> list[list[Clause]]:
    """Clauses in groups: one that cannot stand alone belongs with the one before it."""
    groups: list[list[Clause]] = []
    for clause in clauses:
        if groups and not _begins_request(clause, groups[-1]):
            groups[-1].append(clause)
        else:
            groups.append([clause])
    return groups


def _begins_request(clause: Clause, group: list[Clause]) -> bool:
    if parking.defers(clause.text) or has("^not <for_now>", clause.text):
        if not parking.subjects(clause.text):
            return False
        if has("but", clause.joint) or clause.starts_sentence:
            return True
        # Otherwise it may end a list: "leave the map and the blog for later".
        whole = has("<own_start>|can|could", clause.text) and has("<own_start>", join(group))
        return whole or has("<order>", join(group)) or bool(looks.look_in(join(group)))
    if (
        clause.starts_sentence
        or has("<own_start>", clause.text)
        or purpose.audience_in(clause.text)
    ):
        return True
    if has("<page> for", join(group)) and has("^(in|with|something)", clause.text):
        return bool(looks.look_in(clause.text))
    return looks.can_stand_alone(clause.text) and not looks.look_in(join(group))


def _read_deferral(reading: Reading, sentence: list[Clause]) -> bool:
    text = join(sentence)
    if not (parking.defers(text) or any(parking.defers(clause.text) for clause in sentence)):
        return False
    subjects = parking.subjects(text)
    if not subjects and reading.content:
        subjects = parking.subjects(reading.content.pop().text)
    reading.parked += subjects
    return True


def _read_audience(reading: Reading, sentence: list[Clause]) -> bool:
    found = purpose.audience_in(join(sentence))
    if not found:
        return False
    reading.audience, before = found
    if words_besides("<empty_word>|<the_page>|<mostly>|most", before):
        reading.content.append(Clause(bare(before), sentence[0].joint))
    return True


def _read_look(reading: Reading, sentence: list[Clause], page_words: str) -> None:
    text = join(sentence)
    if (
        len(sentence) > 1
        and has("<edit_verb>|<look_frame>", sentence[0].text)
        and looks.look_in(sentence[0].text, page_words)
    ):
        things = [
            c for c in sentence[1:] if has("<page_part>", c.text) and not looks.look_in(c.text)
        ]
        reading.content += things
        text = join([clause for clause in sentence if clause not in things])
    # In "There's a car park, but it's tight", "it" is not the page.
    describes = reading.content and has("<describing>", text) and not has("<look_frame>", text)
    if not describes and (wishes := looks.look_in(bare(text), page_words)):
        if reading.content and has("so$", sentence[0].joint.strip()):
            reading.content.pop()  # It was only the reason.
        reading.wishes += wishes
    else:
        reading.content.append(Clause(text, sentence[0].joint))


def _is_comment(clause: Clause, colours: set[str]) -> bool:
    """A remark on a colour that was just chosen is the reason for choosing it."""
    if any(clause.text.lower().startswith(f"{colour} is ") for colour in colours):
        return True
    if not words_besides("<small_talk>|<regret>|<pause>|<asking>|<empty_word>", clause.text):
        return True
    if has(r"\d+|called|<page_part>|<page>|<day>|costs?", clause.text):
        return False
    return (
        has("<comment>", clause.text)
        or has("<pondering>", clause.text)
        or looks.is_about_look(clause.text)
    )
