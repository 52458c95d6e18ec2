"""The published templates that a plan learns from."""

from itertools import chain

from builder.records.plan import PlanObject
from builder.workspaces.planning.language.names import match_name, mentions, same_name
from builder.workspaces.planning.wishes import WishedTable
from builder.workspaces.sharing.examples import Example, nearest_examples
from studio.engines import embeddings

MOST = 60
SAME_TRADE = 0.7  # How alike two trades must be in meaning, from 0 to 1.


def ranked(text: str) -> list[Example]:
    return nearest_examples(text[:2_000], limit=MOST)


def trade_in(text: str, trade: str, example: Example) -> str | None:
    """The trade of this template's that the text names, or that means what the author's does."""
    trades = example.guide.trades
    if found := mentions(trade, trades) or mentions(text, trades):
        return max(found, key=lambda mention: len(mention.name)).name
    alike = [name for name in trades if trade and same_name(trade, name.split()[-1])]
    if len(alike) == 1:  # "Garage" for "car garage".
        return alike[0]
    if not (trade and trades and embeddings.available()):
        return None
    vectors = embeddings.embed([trade, *trades])
    likeness = vectors[1:] @ vectors[0]
    return trades[int(likeness.argmax())] if likeness.max() >= SAME_TRADE else None


def spellings(table: str, example: Example) -> list[str]:
    by_trade = [words[table] for words in example.guide.trade_words.values() if table in words]
    return list(dict.fromkeys([table, *example.guide.also_called.get(table, []), *by_trade]))


def counterpart_name(name: str, example: Example) -> str | None:
    same = (table for table in example.tables if same_name(table, name))
    alike = (table for table in example.tables if match_name(name, spellings(table, example)))
    return next(chain(same, alike), None)


def counterpart(name: str, example: Example) -> PlanObject | None:
    found = counterpart_name(name, example)
    return None if found is None else example.plan.objects[example.tables.index(found)]


def borrow(table: WishedTable, examples: list[Example]) -> None:
    """Give a table that has only a name the fields of its like in the nearest template."""
    for example in examples:
        model = counterpart(table.name, example)
        if model and (example.near or same_name(model.name, table.name)):
            table.example = model
            table.description = table.description or (model.description if example.near else "")
            table.specific = specific_fields(model, example)
            if not model.is_contact:  # Its titles speak of rows that this plan will not have.
                table.specific += [field.name for field in model.fields[:1]]
            return


def specific_fields(table: PlanObject, example: Example) -> list[str]:
    places = (place.partition(".") for place in example.guide.specific)
    return [field for owner, _, field in places if owner == table.name]
