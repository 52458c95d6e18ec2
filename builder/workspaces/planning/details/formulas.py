"""Turns an author's words for a calculation into a formula over the table's own fields."""

import re

from builder.records.plan import Plan, PlanField, PlanObject
from builder.records.validation import plan_problems
from builder.workspaces.planning import asks
from builder.workspaces.planning.language.names import mentions, words_of
from builder.workspaces.planning.language.vocabulary import Words
from studio.engines.session import ModelSession

OPERANDS = (
    "number",
    "currency",
    "percent",
    "rating",
    "checkbox",
    "date",
    "datetime",
    "calculation",
)
FIELD = r"(\{\d+\}|today\(\))"
PHRASINGS = {
    r"number of (?=days|nights)": "",
    rf"(?:days|nights) (?:between|from) {FIELD} (?:and|to|until) {FIELD}": r"(\2 - \1)",
    rf"days since {FIELD}": r"(today() - \1)",
    rf"days (?:until|till|to|left until) {FIELD}": r"(\1 - today())",
    rf"difference between {FIELD} and {FIELD}": r"(\1 - \2)",
    rf"sum of {FIELD} and {FIELD}": r"(\1 + \2)",
    r"% of\b": "% *",
    r"(?<=\d) days?\b": "",
}
FUNCTIONS = re.compile(r"\b(round|floor|ceil|abs|min|max|today)\(")


def formula_for(
    model: ModelSession, field: PlanField, said: str, fields: list[PlanField], words: Words
) -> str | None:
    """None if it cannot be worked out from the other fields of the table."""
    others = [other for other in fields if other is not field and other.type in OPERANDS]
    formula, used = _by_code(said, others, words)
    if formula and _is_valid(field, formula, fields):
        return formula
    unsaid = words.is_a(said, "calculated")
    if len(others) < 2 or not (unsaid or len(used) > 1):
        return None
    formula = asks.formula(model, f"{field.label}: {said}", [other.name for other in others])
    named = set(re.findall(r"\{([^}]*)\}", formula))
    numbers = set(re.findall(r"\d+", re.sub(r"\{[^}]*\}", "", formula)))
    faithful = (unsaid or named == used) and numbers <= {*re.findall(r"\d+", said), "1", "100"}
    return formula if named and faithful and _is_valid(field, formula, fields) else None


def _by_code(said: str, others: list[PlanField], words: Words) -> tuple[str | None, set[str]]:
    spellings = _spellings(others, words)
    text = re.sub(r"[{}\[\]$£€]", "", said).replace("_", " ")
    used: list[str] = []
    for found in reversed(mentions(text, spellings)):
        text = f"{text[: found.start]}{{{len(used)}}}{text[found.end :]}"
        used.append(spellings[found.name])
    text = " ".join(" ".join(words.split(text.lower(), "article")).split())
    text = re.sub(r"\btoday\b(\(\)|'s date)?", "today()", text)
    for phrasing, replacement in PHRASINGS.items():
        text = re.sub(phrasing, replacement, text)
    for sign in words.section("operators"):
        text = f" {sign} ".join(words.split(text, f"operators.{sign}"))
    if not used or any(map(str.isalpha, FUNCTIONS.sub("(", text))):
        return None, set(used)
    text = re.sub(r"(?<=\d),(?=\d)", ".", text) if not words.english else text
    text = re.sub(r"^\(([^()]*(?:\(\)[^()]*)*)\)$", r"\1", " ".join(text.split()))
    return re.sub(r"\{(\d+)\}", lambda n: f"{{{used[int(n[1])]}}}", text), set(used)


def _spellings(fields: list[PlanField], words: Words) -> dict[str, str]:
    """Each field's name, by every way of writing it: "rate" will do for "Hourly rate"."""
    spellings = {text: field.name for field in fields for text in (field.label, field.name)}
    parts = [(word, field.name) for field in fields for word in set(words_of(field.label))]
    for word, name in parts:
        alone = sum(word == other for other, _ in parts) == 1
        if (
            alone
            and len(word) > 3
            and word not in ("days", "number")
            and not words.is_a(word, "preposition")
        ):
            spellings.setdefault(word, name)
    for short, long in (("qty", "quantity"), ("quantity", "qty")):
        if long in spellings:
            spellings.setdefault(short, spellings[long])
    return spellings


def _is_valid(field: PlanField, formula: str, fields: list[PlanField]) -> bool:
    """Calculations that are not yet written stand in as numbers."""
    trial = [
        other.model_copy(update={"formula": formula})
        if other is field
        else PlanField(name=other.name, type="number")
        if other.type == "calculation" and not other.formula
        else other
        for other in fields
    ]
    plan = Plan(template_name="Trial", objects=[PlanObject(name="Trial", fields=trial)])
    place = ("objects", 0, "fields", next(n for n, other in enumerate(fields) if other is field))
    return not any(problem.path == place for problem in plan_problems(plan))
