"""Names a field that an author described with a clause, such as "whether they have paid"."""

import re

from builder.workspaces.planning.language.nouns import type_of
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.wishes import WishedField

PARTICIPLE = re.compile(r"\w+ed|paid|due|sold|bought|sent|made|done|born|taken|spent|given", re.I)


def name_from_clause(name: str, field: WishedField, words: Words) -> str:
    """A name for "whether they have paid", "how many guests" or "the date they joined"."""
    asked = words.starts(name, "whether", "question")
    if not asked:
        head, *rest = words.split(name, "pronoun")
        kept = [word for word in " ".join(rest).split() if PARTICIPLE.fullmatch(word)]
        return " ".join([head, *kept[:1]]) if head and rest and not name.isupper() else name
    rest_of_it = name[asked.end() :].strip()
    parts = [part for part in words.split(rest_of_it, "filler", "article", "owns", "holds") if part]
    core = words.without_trailing(parts[-1], "preposition") if parts else ""
    if words.starts(name, "whether"):
        field.type = "checkbox"
        return " ".join(parts) or name
    first = parts[0].split() if parts else [""]
    match asked[0], first[0].lower():
        case "when", _:
            field.type = field.type or "date"
            return f"{core.removesuffix('s')} date" if not core.endswith("ed") else core
        case "how", "many":
            field.type = "number"
            return " ".join(first[1:]) or "Quantity"
        case "how", "much":
            field.type = "currency"
            if core.lower().startswith("cost"):
                return "Cost"
            return f"Amount {core}" if PARTICIPLE.fullmatch(core) else "Amount"
        case "how", "long":
            return "Duration"
        case "how", "old":
            return "Age"
        case "who", _ if not parts or core.lower() == "called":
            return "Name"
        case "what", _ if not parts or PARTICIPLE.fullmatch(core):
            paid = type_of(core, words) == "currency" or core.lower() == "paid"
            field.type = "currency" if paid else field.type
            return f"Amount {core}" if paid else "Description"
        case "where", _:
            return "Address" if core.startswith("live") else "Location"
        case (("what" | "which"), word) if word and rest_of_it.lower().startswith(word):
            return parts[0]
    return name
