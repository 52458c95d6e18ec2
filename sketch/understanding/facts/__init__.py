"""Facts that code reads by their shape, and quotes: contact details, opening hours and prices."""

from sketch.understanding.draft import Draft
from sketch.understanding.facts.contact import read_contact
from sketch.understanding.facts.hours import read_hours
from sketch.understanding.facts.prices import read_prices
from sketch.understanding.values import values_in
from sketch.understanding.words import as_sentence, key_words, pattern, split_outside_quotes

PIECES = pattern(r"[,;] (?:and |but )?| but | and (?=\D)| [-–—] ")
ORDER = pattern(r"^(?:add|put|list|include|show) ")
# Words that only introduce or change a fact.
INTRODUCING = key_words("""
    add put list show include set change changed update make meant mean say new gone going went
    raise lower increase reduce drop correct wrong right nowadays days people customers page
    details price prices cost costs charge sell start open opening close closed closing shut hours
    times stay day week phone telephone number call ring text reach contact email mail address find
    located based moved visit come website follow message write send touch mobile way best insta
    top bottom end section
""")


def read_facts(draft: Draft, clause: str) -> bool:
    """Whatever else the clause says goes beside its facts, so that none of it is lost."""
    rest, last = clause, None
    for read in (read_contact, read_prices, read_hours, read_prices):  # Hours may hide a name.
        if found := read(draft, rest):
            last, rest = found
    if last is None:
        return False
    missing = key_words(rest) - INTRODUCING - draft.shows()
    pieces = [each for each in split_outside_quotes(PIECES, clause) if key_words(each) & missing]
    if pieces and not (draft.correcting and any(map(values_in, pieces))):
        standalone = all(len(piece.split()) > 2 for piece in pieces)
        draft.add_text(last, as_sentence(ORDER.sub("", "".join(pieces) if standalone else clause)))
    return True
