"""Reads everything that an author has given: the brief, later notes, answers and files."""

from builder.workspaces.planning.interface import Brief
from builder.workspaces.planning.language.nouns import mostly_fields
from builder.workspaces.planning.language.vocabulary import Words, words_for
from builder.workspaces.planning.reading.document import DocumentReader
from builder.workspaces.planning.reading.evidence import is_a_list, is_described
from builder.workspaces.planning.reading.passages import link_those_mentioned
from builder.workspaces.planning.reading.second_opinion import take_second_opinion
from builder.workspaces.planning.wishes import Wishes
from studio.engines.session import ModelSession

MAX_REFERENCE_LENGTH = 6_000  # Characters read from the start of each file.
MAX_REFERENCES = 10
OPENING = "opening."  # Begins the ids of the questions that are asked when a brief says too little.


def own_words(brief: Brief) -> str:
    """What the author wrote about their business, in the order written."""
    told = [a.wording for a in brief.answers if a.question.id.startswith(OPENING) and not a.unsure]
    return "\n\n".join(filter(None, [brief.text, *told, *brief.notes]))


def read_brief(model: ModelSession, brief: Brief) -> tuple[Wishes, Words]:
    text = own_words(brief)
    words = words_for(text)
    reader = DocumentReader(model, words)
    reader.read(text)
    reader.read_leftovers()
    wishes = reader.wishes
    wishes.listed = is_a_list(text, wishes, words)
    passages = take_second_opinion(model, text, wishes, words)
    closed = wishes.listed
    if not closed:
        wishes.tables = [table for table in wishes.tables if is_described(table, wishes, words)]
    for reference in brief.references[:MAX_REFERENCES]:
        _read_reference(reference[:MAX_REFERENCE_LENGTH], reader, closed=closed)
    # A file adds to a goal. It is the whole plan only where the author states none.
    has_goal = wishes.trade or words.find(text, "trouble")
    wishes.listed = closed or (wishes.listed and not has_goal)
    reader.finish()
    if closed:
        link_those_mentioned(passages, wishes, words)
    return wishes, words


def _read_reference(text: str, reader: DocumentReader, *, closed: bool) -> None:
    """A file may describe tables. It adds none to a list that the author wrote, and no rules."""
    if closed and all(table.listed for table in reader.wishes.tables):
        return
    file = DocumentReader(reader.model, words_for(text))
    file.read(text)
    for table in file.wishes.tables:
        known = reader.wishes.table(table.name)
        is_table = mostly_fields([field.label for field in table.fields], file.words)
        if is_table and not (known and known.listed) and (known or not closed):
            reader.sentences.add_fields(reader.wishes.add_table(table.name), table.fields)
    reader.sentences.remarks += file.sentences.remarks
