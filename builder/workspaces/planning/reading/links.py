"""Finds the links that an author states in a sentence or implies with a column."""

import re
from difflib import get_close_matches

from builder.workspaces.planning.language.names import (
    Mention,
    is_plural,
    match_name,
    mentions,
    same_name,
    tidy,
    words_of,
)
from builder.workspaces.planning.language.nouns import PEOPLE, role_of, type_of
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.reading import pieces
from builder.workspaces.planning.wishes import WishedField, WishedLink, WishedTable, Wishes

ONE_TO_MANY = re.compile(r"one[- ]to[- ]many", re.IGNORECASE)
DEPENDENT = ("activity", "paperwork", "payment")
# People use these words for one another: the "client" column of a Customers table.
SAME_PEOPLE = ("customer", "client")


def read_links(sentence: str, topic: str, wishes: Wishes, words: Words) -> None:
    """`topic` is the table that "it" or "they" would mean."""
    subjects: list[str] = []
    said = ""
    for item in pieces.items(sentence, words):
        found = mentions(item, wishes.names, by_last_word=True)
        if len(found) > 1:
            subjects = [*([] if said else subjects), found[0].name]
            said, objects = item[found[0].end : found[1].start], found[1:]
            if words.starts(item, "link") and not said.strip(" →"):
                said = "→"
        elif found and (said or words.find(item[: found[0].start], "belongs", "many")):
            subjects, objects = subjects or [topic], found
            before = item[: found[0].start]
            said = before if words.without_leading(before, "article", "one") else said
        else:
            subjects, objects = [*([] if said else subjects), *(m.name for m in found)], []
        for subject in filter(None, subjects):
            _link_each(subject, objects, said, item, sentence, wishes, words)


def _link_each(
    subject: str,
    objects: list[Mention],
    said: str,
    item: str,
    sentence: str,
    wishes: Wishes,
    words: Words,
) -> None:
    for other in objects:
        written = item[other.start : other.end]
        many = bool(words.find(said, "many")) or (
            words.english
            and is_plural(written)
            and not words.find(said, "belongs", "to")
            and "→" not in said
        )
        if words.find(item, "both_ways") or (words.find(sentence, "both_ways") and many):
            link = WishedLink(source=subject, target=other.name, many=True)
        elif ONE_TO_MANY.search(item):
            link = WishedLink(source=other.name, target=subject)
        elif many:
            link = _to_many(subject, other.name, words, owned=bool(words.find(said, "owns")))
        else:
            link = WishedLink(source=subject, target=other.name)
        if subject != other.name:
            _state(link, wishes, many=many)
        subject = other.name if "→" in said else subject


def _to_many(one: str, other: str, words: Words, *, owned: bool) -> WishedLink:
    """A customer's many orders each link to the customer. An order's many products do not."""
    ours, theirs = role_of(one, words), role_of(other, words)
    shared = ours in DEPENDENT and theirs in (*PEOPLE, "thing")
    shared = shared or (ours in ("thing", "customer") and theirs in PEOPLE)
    if theirs in DEPENDENT or (owned and not shared):
        return WishedLink(source=other, target=one)
    return WishedLink(source=one, target=other, many=True)


def _state(link: WishedLink, wishes: Wishes, *, many: bool) -> None:
    known = wishes.linked(link.source, link.target)
    if not known:
        wishes.links.append(link)
    elif many and not known[0].label and known[0].source != link.source:
        known[0].many = True  # It has now been said both ways round.
    elif link.many and known[0].source == link.source:
        known[0].many = True
    elif not many and known[0].many and not known[0].label:
        wishes.links[wishes.links.index(known[0])] = link


def take_link_columns(wishes: Wishes, words: Words) -> None:
    """Turn each column that names another table into a link."""
    for table in wishes.tables:
        for field in list(table.fields):
            if target := _target_of(field, table, wishes, words):
                table.fields.remove(field)
                _add_column_link(field, table, target, wishes, words)
            elif field.target and type_of(field.said, words) == "url":
                field.label, field.type = tidy(words.without_leading(field.said, "article")), "url"
            elif words.is_a(field.label, "user") and not field.options and not field.type:
                table.fields.remove(field)
                wishes.notices.append(
                    f"“{field.label}” on {table.name} is the record’s owner: "
                    "Sayso notes who adds each record."
                )


def _add_column_link(
    field: WishedField, table: WishedTable, target: str, wishes: Wishes, words: Words
) -> None:
    label = tidy(_without_key(field.label, words))
    if len(words_of(label)) > 3 or words.starts(label, "question"):
        label = ""
    many = field.many or field.type == "multi_select"
    many = many or (words.english and is_plural(label) and label != tidy(field.target))
    link = WishedLink(source=table.name, target=target)
    if many:
        link = _to_many(table.name, target, words, owned=True)
        link.many = link.many or bool(words.find(field.said, "both_ways"))
    if link.source != table.name:
        _state(link, wishes, many=True)
        return
    link.label = "" if field.target and same_name(label, target) else label
    table.linked_values[target] = field.values
    for known in wishes.linked(table.name, target):
        if not known.label or (link.many and known.many):
            wishes.links.remove(known)
        elif same_name(known.label, label) and known.source == table.name:
            return
    wishes.links.append(link)


def _without_key(label: str, words: Words) -> str:
    """ "Customer ID" and "name of customer" both mean the customer."""
    name = words.trimmed(label, "key")
    return (words.trimmed(name, "preposition") if name != label else name) or label


def _target_of(field: WishedField, table: WishedTable, wishes: Wishes, words: Words) -> str | None:
    if field.formula or (field.options and field.type != "multi_select"):
        return None
    if field.target and (found := mentions(field.target, wishes.names, by_last_word=True)):
        return found[0].name
    if field.type not in (None, "text", "select", "multi_select") and not words.find(
        field.label, "key"
    ):
        return None
    for remark in pieces.bracketed(field.said)[1]:  # "manager (another employee)"
        named = words.without_leading(remark, "article", "filler", "between")
        if meant := match_name(named, wishes.names):
            return meant
    others = [name for name in wishes.names if name != table.name]
    name = _without_key(field.label, words)
    if exact := match_name(field.label, others) or match_name(name, others):
        counted = type_of(field.label, words) == "number" and is_plural(name)
        return None if counted and not field.many else exact
    if same_name(name, table.name):
        return None
    if meant := _named_within(field, name, others, words):
        return meant
    if not words.english and not type_of(name, words):  # Its plurals may follow no rule known here.
        for close in get_close_matches(name, others, n=1, cutoff=0.72):
            return close
    return _person_meant(name, table, wishes, words)


def _named_within(field: WishedField, name: str, others: list[str], words: Words) -> str | None:
    """The table in "assigned technician" or "which job it is for", but not in "job title"."""
    found = mentions(name, others, by_last_word=True)
    if found and words.starts(field.said, "question"):
        field.label = ""
        return found[0].name
    if not found or type_of(name, words):
        return None
    heads = found[-1].end == len(name) or found[0].start == 0 or len(words_of(name)) > 3
    leads = found[0].start == 0 and len(words_of(name)) == 2 and not words.setting("head_first")
    return found[-1].name if heads and not leads else None


def _person_meant(name: str, table: WishedTable, wishes: Wishes, words: Words) -> str | None:
    """The one table of people that "owner" or "prepared by" can mean."""
    roles = {
        other.name: role_of(other.name, words) for other in wishes.tables if other is not table
    }
    if words.is_a(name, "user"):
        wanted = "worker"
    elif match_name(name, (*SAME_PEOPLE, "owner")) or name.lower().endswith((" by", " for")):
        wanted = "customer" if type_of(name, words) is None else ""
    elif role_of(name, words) == "worker":
        wanted = "worker"
        roles = {n: role for n, role in roles.items() if re.search("staff|employee|team", n, re.I)}
    else:
        return None
    candidates = [other for other, role in roles.items() if role == wanted]
    return candidates[0] if len(candidates) == 1 else None
