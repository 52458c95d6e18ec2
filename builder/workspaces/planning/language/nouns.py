"""Whether a name sounds like a field or like a table."""

from collections.abc import Sequence

from builder.workspaces.planning.language.names import is_plural, singular, words_of
from builder.workspaces.planning.language.vocabulary import Words

PEOPLE = ("customer", "worker", "partner")


def role_of(name: str, words: Words) -> str | None:
    return words.classify(name, "roles")


def type_of(name: str, words: Words) -> str | None:
    """The field type that the name alone suggests."""
    if "%" in name:
        return "percent"
    if exact := words.classify_exactly(name, "types"):
        return exact
    if len(words_of(name)) > 1:
        for kind in words.section("openers"):
            if words.starts(name, f"openers.{kind}") and not _is_plainly_otherwise(
                name, kind, words
            ):
                return kind
    return words.classify(name, "types")


def _is_plainly_otherwise(name: str, kind: str, words: Words) -> bool:
    """ "Last name" is no date, and "Price type" is no amount."""
    head = None if words.find(name, "preposition") else words.classify(name, "types")
    return kind != "checkbox" and head not in (None, kind, "checkbox")


def sounds_like_field(name: str, words: Words) -> bool:
    if words.is_a(name, "user") or words.starts(name, "question"):
        return True
    return type_of(name, words) is not None and not sounds_like_table(name, words)


def sounds_like_table(name: str, words: Words) -> bool:
    if not 0 < len(words_of(name)) <= 4 or words.starts(name, "question"):
        return False
    role, kind = role_of(name, words), type_of(name, words)
    many = words.english and is_plural(name)
    if kind is None or (role and kind == "text" and not words.english):
        return role is not None or many
    return role is not None and many and kind != "long_text"


def may_be_table(name: str, words: Words) -> bool:
    """ "Author" and "Company" are as often one as the other."""
    return sounds_like_table(name, words) or words.classify_exactly(name, "roles") is not None


def mostly_fields(names: Sequence[str], words: Words) -> bool:
    fields = sum(sounds_like_field(name, words) for name in names)
    tables = sum(sounds_like_table(name, words) and is_plural(name) for name in names)
    return fields > 0 and fields * 4 >= len(names) and fields >= tables


def mostly_tables(names: Sequence[str], words: Words) -> bool:
    tables = sum(sounds_like_table(name, words) for name in names)
    return tables * 2 >= len(names) > 0 and not mostly_fields(names, words)


def as_one(label: str, words: Words) -> str:
    """The singular, where code knows how to form it."""
    return singular(label) if words.english and is_plural(label) else label
