"""Every question that the planner puts to a model. Callers check the answers before using them.

Instructions and examples never vary, so that engines can cache them, and they are short, because
a small local model reads slowly.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, create_model

from builder.workspaces.planning.language.names import identifier, tidy
from studio.engines.session import ModelSession

MAX_QUOTED = 1_200  # Characters of the author's text in one prompt.

Name = Annotated[str, Field(max_length=40)]
Phrase = Annotated[str, Field(max_length=120)]


def _exactly(count: int, item: Any) -> Any:
    return Annotated[list[item], Field(min_length=count, max_length=count)]


def _by_label(
    model: ModelSession, name: str, shapes: Mapping[str, Any], **question: Any
) -> dict[str, Any]:
    """Ask for one answer under each label. A label makes a better key for a model than a number."""
    keys: dict[str, str] = {}
    for label in shapes:
        plain = label.encode("ascii", "ignore").decode()
        keys[label] = identifier(plain, keys.values())
    fields: dict[str, Any] = {
        f"answer_{n}": (shapes[label], Field(alias=key))
        for n, (label, key) in enumerate(keys.items())
    }
    answer = model.ask(create_model(name, **fields), **question)
    return dict(zip(shapes, answer.model_dump().values(), strict=True))


def _example(**values: Any) -> BaseModel:
    fields: dict[str, Any] = {key: (Any, value) for key, value in values.items()}
    return create_model("Example", **fields)()


class Listing(BaseModel):
    table: Name
    columns: list[Name] = Field(max_length=20)


def read_listing(model: ModelSession, sentence: str) -> Listing:
    return model.ask(
        Listing,
        instruction="Copy from the sentence the thing that is recorded, and the details kept about "
        "it. Use its own words and language. If it lists no details, give no columns.",
        examples=[
            (
                "Whenever a kiln is fired we jot the temperature, the firing date and glaze used",
                Listing(table="kiln", columns=["temperature", "firing date", "glaze used"]),
            ),
            ("It is busy, noisy and we are always late", Listing(table="", columns=[])),
        ],
        text=sentence[:MAX_QUOTED],
        tier="strong",
    )


class TableName(BaseModel):
    table: Name = Field(min_length=2)


def name_table(model: ModelSession, columns: Sequence[str]) -> str:
    answer = model.ask(
        TableName,
        instruction="Name the table that has these columns, in the language of the columns.",
        examples=[("Title, Composer, Key, Copies", TableName(table="Scores"))],
        text=", ".join(columns)[:MAX_QUOTED],
    )
    return tidy(answer.table)


class Things(BaseModel):
    things: list[Name] = Field(max_length=5)


def things_mentioned(model: ModelSession, text: str) -> list[str]:
    return model.ask(
        Things,
        instruction="Copy the plural nouns that this owner needs to keep records of.",
        examples=[
            (
                "Our choir runs on goodwill and nobody knows who has which robes or scores.",
                Things(things=["robes", "scores"]),
            )
        ],
        text=text[:MAX_QUOTED],
        tier="strong",
    ).things


class Business(BaseModel):
    trade: Name
    people: Name
    things: Name
    events: Name
    more: list[Name] = Field(max_length=3)


def tables_for_goal(model: ModelSession, text: str, attempt: int, *, fewer: bool) -> Business:
    return model.ask(
        Business,
        instruction="Name this owner's trade, and the database tables they need, each a singular "
        "noun. people: who they deal with. things: what they sell or look after. events: what "
        "happens again and again, on a date. more: any other table that solves their problem.",
        examples=[
            (
                "I tune pianos and forget who is due.",
                Business(
                    trade="piano tuning",
                    people="Customer",
                    things="Piano",
                    events="Tuning",
                    more=["Reminder"],
                ),
            ),
            (
                "Our choir loses its sheet music.",
                Business(
                    trade="choir",
                    people="Singer",
                    things="Score",
                    events="Loan",
                    more=["Rehearsal"],
                ),
            ),
        ],
        text=f"{text[:300]}\n(Three tables only.)" if fewer else text[:MAX_QUOTED],
        tier="strong",
        attempt=attempt,
    )


ROLES = {"person": "customer", "company": "organisation", "thing": "thing", "event": "activity"}


def roles(model: ModelSession, tables: Sequence[str]) -> dict[str, str]:
    answers = _by_label(
        model,
        "Roles",
        dict.fromkeys(tables, Literal[tuple(ROLES)]),
        instruction="Say whether each word means a person, a company, a thing or an event.",
        examples=[
            (
                "Kilns, Potters, Firings, Glazes, Galleries",
                _example(
                    kilns="thing",
                    potters="person",
                    firings="event",
                    glazes="thing",
                    galleries="company",
                ),
            )
        ],
        text=", ".join(tables),
    )
    return {table: ROLES[answer] for table, answer in answers.items()}


def parents(
    model: ModelSession, business: str, choices: Mapping[str, Sequence[str]]
) -> dict[str, str]:
    listed = "\n".join(f"{name}: {', '.join(options)}" for name, options in choices.items())
    return _by_label(
        model,
        "Parents",
        {name: Literal[(*options, "none")] for name, options in choices.items()},
        instruction="For each table, choose the one that each of its records belongs to, or none.",
        examples=[("Business: pottery\nFirings: Glazes, Kilns", _example(firings="Kilns"))],
        text=f"Business: {business}\n{listed}",
        tier="strong",
    )


def descriptions(
    model: ModelSession, business: str, tables: Sequence[str], language: str
) -> dict[str, str]:
    return _by_label(
        model,
        "Descriptions",
        dict.fromkeys(tables, Phrase),
        instruction="Say in at most eight words what one record of each table is.",
        examples=[
            (
                "Business: pottery\nTables: Kilns, Firings",
                _example(kilns="An oven in the studio", firings="One load of pots, fired together"),
            )
        ],
        text=f"Business: {business}\nTables: {', '.join(tables)}{_in(language)}",
        max_tokens=60 + 40 * len(tables),
    )


class Columns(BaseModel):
    columns: list[Name] = Field(min_length=3, max_length=7)


def columns(
    model: ModelSession, business: str, table: str, language: str, attempt: int
) -> list[str]:
    return model.ask(
        Columns,
        instruction="List the most useful columns for this table.",
        examples=[
            (
                "Business: pottery\nTable: Firing",
                Columns(columns=["Date", "Status", "Temperature", "Number of pots", "Cost"]),
            )
        ],
        text=f"Business: {business}\nTable: {table}{_in(language)}",
        attempt=attempt,
    ).columns


KINDS = {
    "words": "text",
    "number": "number",
    "money": "currency",
    "date": "date",
    "yes/no": "checkbox",
}


def kinds(model: ModelSession, table: str, labels: Sequence[str], attempt: int) -> dict[str, str]:
    answers = _by_label(
        model,
        "Kinds",
        dict.fromkeys(labels, Literal[tuple(KINDS)]),
        instruction="Say what is typed into each column: words, number, money, date or yes/no.",
        examples=[
            (
                "Pots: Glaze, Diameter, Dishwasher safe, Clay, Postage, Fired, Shape",
                _example(
                    glaze="words",
                    diameter="number",
                    dishwasher_safe="yes/no",
                    clay="words",
                    postage="money",
                    fired="date",
                    shape="words",
                ),
            )
        ],
        text=f"{table}: {', '.join(labels)}",
        max_tokens=60 + 30 * len(labels),
        attempt=attempt,
    )
    return {label: KINDS[answer] for label, answer in answers.items()}


class Choices(BaseModel):
    choices: list[Name] = Field(min_length=3, max_length=5)


def choices(
    model: ModelSession, business: str, table: str, label: str, language: str, attempt: int
) -> list[str]:
    menu = label if table.lower() in label.lower() else f"{table} {label.lower()}"
    return model.ask(
        Choices,
        instruction="List the choices of this drop-down menu.",
        examples=[
            (
                "Business: pottery\nMenu: Firing status",
                Choices(choices=["Planned", "Loaded", "Cooling", "Done"]),
            ),
            (
                "Business: choir\nMenu: Singer voice",
                Choices(choices=["Soprano", "Alto", "Tenor", "Bass"]),
            ),
        ],
        text=f"Business: {business}\nMenu: {menu}{_in(language)}",
        attempt=attempt,
    ).choices


def samples(
    model: ModelSession,
    business: str,
    table: str,
    numeric: Mapping[str, bool],
    count: int,
    language: str,
) -> dict[str, list[Any]]:
    """Values for each column, which is numeric or not."""
    amount = Annotated[int, Field(ge=0, le=9_999_999)]
    return _by_label(
        model,
        "Samples",
        {
            label: _exactly(count, amount if is_number else Name)
            for label, is_number in numeric.items()
        },
        instruction="Invent short, realistic, varied example values for each column of this table.",
        examples=[
            (
                "Business: pottery\nTable: Glaze\nColumns: Glaze name, Finish, Price",
                _example(
                    glaze_name=["Celadon", "Tenmoku", "Oatmeal", "Cobalt wash"],
                    finish=["Glossy", "Speckled", "Matt", "Satin"],
                    price=[18, 24, 15, 32],
                ),
            )
        ],
        text=f"Business: {business}\nTable: {table}\nColumns: {', '.join(numeric)}{_in(language)}",
        max_tokens=60 + 25 * count * len(numeric),
    )


def translate(model: ModelSession, texts: Sequence[str], language: str) -> dict[str, str]:
    texts = list(dict.fromkeys(texts))
    translation = Annotated[str, Field(min_length=1, max_length=max(map(len, texts)) * 2 + 20)]
    return _by_label(
        model,
        "Translations",
        dict.fromkeys(texts, translation),
        instruction="Translate each line.",
        examples=[
            ("Into Spanish:\nKiln\nOpening hours", _example(kiln="Horno", opening_hours="Horario"))
        ],
        text=f"Into {language}:\n" + "\n".join(texts),
        max_tokens=100 + sum(map(len, texts)) * 2,
    )


class English(BaseModel):
    english: str = Field(max_length=400)


def in_english(model: ModelSession, text: str) -> str:
    return model.ask(
        English,
        instruction="Translate into English.",
        examples=[("Ich stimme Klaviere.", English(english="I tune pianos."))],
        text=text[:300],
    ).english


class Formula(BaseModel):
    formula: Phrase


def formula(model: ModelSession, wanted: str, names: Sequence[str]) -> str:
    return model.ask(
        Formula,
        instruction="Write the calculation with + - * / and the columns given. "
        "If they are not enough, leave it empty.",
        examples=[
            (
                "Columns: {pots}, {broken}, {cost}\nGood pots: what is left after breakages",
                Formula(formula="{pots} - {broken}"),
            )
        ],
        text=f"Columns: {', '.join(f'{{{name}}}' for name in names)}\n{wanted[:300]}",
        tier="strong",
    ).formula


class RuleParts(BaseModel):
    table: Name
    when: Literal["created", "becomes", "changes"]
    watched: Name
    becomes: Name
    then: Literal["set", "create", "other"]
    target: Name
    value: Phrase


def rule_parts(model: ModelSession, sentence: str) -> RuleParts:
    return model.ask(
        RuleParts,
        instruction="Split the rule into its parts, copying its words. "
        "target is the field to set, or the record to create.",
        examples=[
            (
                "A firing whose status reaches Done needs a new task, Unload",
                RuleParts(
                    table="firing",
                    when="becomes",
                    watched="status",
                    becomes="Done",
                    then="create",
                    target="task",
                    value="Unload",
                ),
            )
        ],
        text=sentence[:MAX_QUOTED],
        tier="strong",
    )


class Edit(BaseModel):
    change: Literal["add table", "add field", "remove", "rename", "link", "nothing"]
    name: Name
    other: Name


def edit(model: ModelSession, tables: Sequence[str], feedback: str) -> Edit:
    return model.ask(
        Edit,
        instruction="Say which change to the tables is asked for, copying the owner's words. "
        "other is the field's table, the new name, or the table to link to.",
        examples=[
            (
                "Tables: Pots, Kilns\nWhere do glazes go?",
                Edit(change="add table", name="glazes", other=""),
            ),
            (
                "Tables: Pots, Kilns\nI can't see how tall pots are: height",
                Edit(change="add field", name="height", other="Pots"),
            ),
            (
                "Tables: Pots, Kilns\nWe say ovens, never kilns",
                Edit(change="rename", name="kilns", other="ovens"),
            ),
            (
                "Tables: Pots, Kilns\nKilns are overkill",
                Edit(change="remove", name="Kilns", other=""),
            ),
            ("Tables: Pots, Kilns\nLooks lovely", Edit(change="nothing", name="", other="")),
        ],
        text=f"Tables: {', '.join(tables)}\n{feedback[:MAX_QUOTED]}",
        tier="strong",
    )


def _in(language: str) -> str:
    return "" if language == "English" else f"\nAnswer in {language}."
