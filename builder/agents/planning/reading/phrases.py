"""The verb phrases in a sentence that may be jobs, and the details that the author lists."""

import re

from builder.agents.planning.language import cues
from builder.agents.planning.language.sentences import Sentence, clauses_of
from builder.workspaces.planning.language.names import singular

KINDS = tuple(cues.SECTIONS["kinds"])
DETAILS = tuple(cues.SECTIONS["details"])
BETWEEN = re.compile(r"\s*(?:[,;:/]|\b(?:and|or|plus|then|as well as)\b)\s*", re.IGNORECASE)
LEAD = re.compile(
    rf"(?:\b(?:{cues.expression('able', 'assistant')}|that|which|to|employees|"
    rf"{cues.expression('customer')})"
    r"(?: (?:of|at)(?: (?-i:[A-Z])\S*)+)?"
    rf"(?: {cues.expression('customer')}| them)?(?: with| to| only| also| just)* )",
    re.IGNORECASE,
)
TAIL = re.compile(
    rf"\s+(?:(?:of |for )?{cues.expression('at_most', 'over', 'under', 'condition')}|that|which|if"
    r"|when|while|because|by|using|via|so|they(?! (?:have|owe))|taking|with|from|in|at|after"
    r"|once|for (?!an?\b)\w*)\b.*"
    r"|\s+\S*\d.*|[.!?]+$",
    re.IGNORECASE,
)
# "Returns are free" and "Disputes take a week" begin like jobs.
STATEMENT = re.compile(
    r"(?:\S+ ){1,3}?(?:is|are|was|were|takes?|costs?|needs?|must|go|goes|lasts?|requires?|can"
    r"|will|should|starts?|may|(?:close|open|end|apply)(?= (?:on|at|to)\b))\b",
    re.IGNORECASE,
)
GATHERS = re.compile(
    r"\(|:|\b(?:collect|tak(?:e|ing)|ask(?:ing)? for|get|need(?!s? to)|confirm|provid|"
    r"captur|with|using|by|"
    r"giv(?:e|ing))\w* ",
    re.IGNORECASE,
)
ASIDE = re.compile(r"\b(when|if|that|which|who|because|as|since|while)\b[^,]*$", re.IGNORECASE)
# What customers must do is a rule.
OBLIGED = re.compile(
    rf"(\w+ )?{cues.expression('customer')} (must|have to|should)(?! be able)", re.I
)
# Whatever the place is called, it is not the agent.
LIST_GOES = re.compile(r"\b(?<!to )go (?:straight )?to (?:the|our) ", re.IGNORECASE)
FILLER = re.compile(r"^(?:(?:an?|the|their|your|\w+'s|and|also|please|preferred|full) )+", re.I)


def allowed(text: str) -> str:
    """The sentence without what it forbids."""
    clauses = (clause for clause in clauses_of(text) if not _is_passed_on(clause))
    kept = (_permitted(clause).strip() for clause in clauses)
    return "; ".join(filter(None, kept))


def gives_work(sentence: Sentence) -> bool:
    text = allowed(sentence.english)
    if OBLIGED.match(text):
        return False
    if sentence.assigned or cues.has(text, "able", "assistant"):
        return True
    first, *others = BETWEEN.split(text)
    states = STATEMENT.match(text) or re.search(r"\d|^(we|our|if|when)\b", text, re.IGNORECASE)
    return bool(_from_verb(first)) or (not states and any(map(_from_verb, others)))


def is_statement(text: str) -> bool:
    terms = re.search(r"\d", text) and (
        STATEMENT.match(text) or re.match(r"(?i)(we|our|open)\b", text) or "," not in text
    )
    return bool(terms)


def topics_covered(text: str) -> list[str]:
    """The jobs in "It handles order tracking, returns and billing"."""
    text = re.sub(r"\(.*?\)", "", allowed(text))
    found = cues.find(text, "covers")
    pieces = BETWEEN.split(text[found.end() :].strip()) if found else []
    return [topic for piece in pieces if 0 < len((topic := shortened(piece)).split()) <= 5]


def pieces_of(text: str) -> list[str]:
    return BETWEEN.split(re.sub(r"\(.*?\)", "", _uncounted(allowed(text))))


def items_in(text: str) -> list[str]:
    """Each thing that the sentence lists, without who does it. Statements are left out."""
    items = []
    for piece in pieces_of(text):
        lead = LEAD.search(piece)
        item = piece[lead.end() :] if lead else piece
        while lead := LEAD.match(item):
            item = item[lead.end() :]
        wonders = re.search(r"\b(how|whether|where)\b", item)
        states = STATEMENT.match(shortened(item)) and not wonders
        if not states and not re.match(r"(\S+ ){0,2}\S*\d", item):
            # "Get a spot" says too little without its "in a class".
            place = re.match(r"(?:\w+ ){2,3}(?:in|at|on|for) an? \w+\W*$", item)
            items.append(item.strip(" .") if place else shortened(item))
    return [item for item in items if 1 < len(item.split()) <= 7]


def verb_phrases(text: str) -> list[str]:
    """In "book, move or cancel a visit", all three verbs have the object."""
    pieces = pieces_of(text)
    phrases: list[str] = []
    for at, piece in reversed(list(enumerate(pieces))):
        if not (phrase := _from_verb(piece)):
            continue
        verb, _, rest = phrase.partition(" ")
        earlier = cues.find_all(" ".join(pieces[:at]), "own", "order", "booking")
        if rest in ("it", "them", "one") and earlier:  # "Book a table or cancel it".
            rest = f"the {singular(earlier[-1][0])}"
        elif rest in ("", "it", "them", "one") and phrases and not verb.endswith(("s", "ed")):
            rest = phrases[0].partition(" ")[2]
        phrases.insert(0, f"{_plain_verb(verb) if rest else verb} {rest}".strip())
    return phrases


def shortened(phrase: str) -> str:
    phrase = re.sub(r"\s*\(.*?(\)|$)", "", _uncounted(phrase))
    return TAIL.sub("", phrase).strip(" ,.").removesuffix(" of")


def listed_details(text: str) -> list[str]:
    """What a customer must give, as in "(name, date and party size)"."""
    for start in sorted(GATHERS.finditer(text), key=lambda found: found[0] not in "(:"):
        stretch = re.split(r"[).;]", re.sub(r" \(.*?\)", "", text[start.end() :]))[0]
        items = []
        for piece in filter(None, BETWEEN.split(stretch)):
            item = FILLER.sub("", re.sub(r"^(collect|take|ask for|get)s? ", "", piece.strip()))
            item = re.sub(r" (of the|they|for|so|to|before|first)\b.*", "", item)
            is_job = cues.starts(item, *KINDS) and not cues.has(item, *DETAILS)
            if is_job or re.search(r"\d", item) or not 0 < len(item.split()) <= 3:
                break
            items.append(item.lower())
        asked = start[0].lower().startswith(("ask", "collect"))
        if any(cues.has(item, *DETAILS) for item in (items if asked else items[:2])):
            return items
    return []


def _is_passed_on(clause: str) -> bool:
    """In “Returns and claims go to the office”, all that is listed is left to people."""
    listed = LIST_GOES.search(clause) if len(BETWEEN.split(clause)) > 2 else None
    found = listed or cues.find(clause, "handoff")
    if not found or not re.match(r"go|is |are |need", found[0], re.IGNORECASE):
        return False
    subject = clause[: found.start()]
    first = BETWEEN.split(subject)[0].split()
    is_nouns = 0 < len(first) <= 1 or (len(first) == 2 and not cues.starts(first[0], *KINDS))
    return is_nouns and not cues.has(subject, "able", "assistant")


def _uncounted(text: str) -> str:
    """A figure ends a job's name, which would leave “last” of “last 3 payments”."""
    return re.sub(r"\b(?:last|latest) \d+ (?!(?:day|week|month|year)s\b)", "recent ", text)


def _plain_verb(verb: str) -> str:
    """A noun's rules would make “gife” of “gives”."""
    return verb[:-1] if verb.endswith("ves") else singular(verb)


def _permitted(clause: str) -> str:
    """“Never” governs all that follows, but "when we can't" and "with no fee" end at a comma."""
    if not (found := cues.find(clause, "forbids")):
        return clause
    before, after = clause[: found.start()], clause[found.end() :]
    if before.count("(") > before.count(")"):  # In brackets, it ends where they do.
        return before.rpartition("(")[0].rstrip() + _permitted(after.partition(")")[2])
    aside = ASIDE.search(before) or (before.strip() and found[0].lower() in ("no", "without"))
    resumes = re.search("," if aside else r",(?= (and |so )?(it|just|only|instead)\b)", after)
    return before + (_permitted(after[resumes.start() :]) if resumes else "")


def _from_verb(piece: str) -> str:
    for start in [*(lead.end() for lead in LEAD.finditer(piece)), 0]:
        rest = re.sub(r"^(also|just|only) ", "", piece[start:].strip(), flags=re.IGNORECASE)
        phrase = shortened(rest)
        offers = re.match(r"(giv|issu|offer|process|mak|do|send)\w* ", phrase, re.IGNORECASE)
        acts = cues.starts(phrase, *KINDS) or (offers and cues.has(phrase, *KINDS[:5]))
        if acts and not (start == 0 and STATEMENT.match(rest)):
            return phrase
    return ""
