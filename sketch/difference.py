"""What changed between two versions of a page's words, in a sentence."""

from collections.abc import Iterator, Sequence

from sketch.content import (
    FIELDS,
    ChatButton,
    Content,
    Form,
    FormField,
    Hero,
    Item,
    ListColumn,
    Section,
)
from studio.text import listed, quoted

MOST_NAMED = 3
HERO_PARTS = {
    "name": "the name",
    "headline": "the headline",
    "tagline": "the line under the headline",
    "audience": "who it is for",
    "button": "the button",
}


def describe(before: Content, after: Content) -> str:
    """Empty if nothing changed."""
    changes = [
        *_hero_changes(before.hero, after.hero),
        *_section_changes(before, after),
        *_assistant_changes(before.assistant, after.assistant),
    ]
    if not changes:
        return ""
    sentence = _some(changes, rest="made {} more changes")
    return f"{sentence[0].upper()}{sentence[1:]}."


def _some(names: Sequence[str], rest: str = "{} more") -> str:
    if len(names) > MOST_NAMED + 1:
        names = [*names[:MOST_NAMED], rest.format(len(names) - MOST_NAMED)]
    return listed(names)


def _hero_changes(before: Hero, after: Hero) -> Iterator[str]:
    for field in FIELDS[Hero]:
        old, new = getattr(before, field), getattr(after, field)
        if old == new:
            continue
        if not new:
            yield f"removed {HERO_PARTS[field]}"
        elif field == "audience":
            yield f"put {_short(new)} at the top"
        else:
            yield f"{'changed' if old else 'set'} {HERO_PARTS[field]} to {_short(new)}"


def _section_changes(before: Content, after: Content) -> Iterator[str]:
    old = {section.id: section for section in before.sections}
    new = {section.id: section for section in after.sections}
    for section in after.sections:
        if section.id in old:
            yield from _changes_within(old[section.id], section)
        elif section.form:
            yield f"added the form {_name(section)}, asking for {_labels(section.form.fields)}"
        elif section.listing:
            yield f"added the list {_name(section)}, showing {_labels(section.listing.columns)}"
        elif section.items and section.kind != "faq":
            note = f", and {_short(section.text)}" if section.text else ""
            yield f"added {_name(section)}, with {_entries(section.items)}{note}"
        elif words := section.items[0].title if section.items else section.text:
            yield f"added {_short(words)} under {_name(section)}"
        else:
            yield f"added {_name(section)}"
    yield from (f"removed {_name(section)}" for section in before.sections if section.id not in new)
    if moved := _moved(list(old), list(new)):
        yield f"moved {_name(new[moved[0]])} {moved[1]}"


def _changes_within(before: Section, after: Section) -> Iterator[str]:
    name = _name(after)
    if before.title != after.title:
        yield f"renamed {_name(before)} to {name}" if after.title else "removed a heading"
    if before.text != after.text and (after.text or before.items == after.items):
        yield _text_change(before.text, after.text, name)
    old = {item.id: item for item in before.items}
    new = {item.id: item for item in after.items}
    if added := [item for item in after.items if item.id not in old]:
        yield f"added {_entries(added)} to {name}"
    if removed := [item for item in before.items if item.id not in new]:
        yield f"removed {_entries(removed)} from {name}"
    for item in after.items:
        was = old.get(item.id, item)
        if was.title != item.title:
            yield f"changed {_short(was.title)} to {_short(item.title)}"
        elif was.value != item.value:
            yield f"changed {_short(item.title)} to {item.value or 'nothing'}"
        elif was.text != item.text:
            yield _text_change(was.text, item.text, _short(item.title))
    if moved := _moved(list(old), list(new)):
        yield f"moved {_entry(new[moved[0]])} {moved[1]}"
    if before.form and after.form:
        yield from _form_changes(before.form, after.form, name)
    if (shown := before.listing) and (showing := after.listing):
        if shown.view != showing.view:
            yield f"changed which records {name} shows"
        yield from _field_changes(shown.columns, showing.columns, name)


def _form_changes(before: Form, after: Form, name: str) -> Iterator[str]:
    if before.table != after.table:
        yield f"changed the table that {name} fills"
    yield from _field_changes(before.fields, after.fields, name)
    old = {asked.id: asked for asked in before.fields}
    for asked in after.fields:
        was = old.get(asked.id, asked)
        if was.required != asked.required:
            yield f"made {_short(asked.title)} {'required' if asked.required else 'optional'}"
        if was.text != asked.text:
            yield _text_change(was.text, asked.text, f"the hint under {_short(asked.title)}")
    if before.button != after.button:
        yield f"changed the form’s button to {_short(after.button)}"
    if before.thanks != after.thanks:
        yield f"changed the thank-you to {_short(after.thanks)}"


def _field_changes(
    before: Sequence[FormField | ListColumn], after: Sequence[FormField | ListColumn], name: str
) -> Iterator[str]:
    old, new = {each.id: each for each in before}, {each.id: each for each in after}
    if added := [each for each in after if each.id not in old]:
        yield f"added {_labels(added)} to {name}"
    if removed := [each for each in before if each.id not in new]:
        yield f"removed {_labels(removed)} from {name}"
    for each in after:
        if (was := old.get(each.id, each)).title != each.title:
            yield f"changed {_short(was.title)} to {_short(each.title)}"
    if moved := _moved(list(old), list(new)):
        yield f"moved {_short(new[moved[0]].title)} {moved[1]}"


def _assistant_changes(before: ChatButton | None, after: ChatButton | None) -> Iterator[str]:
    if before and after:
        if before.agent != after.agent:
            yield "changed the agent that visitors talk to"
        if before.button != after.button:
            yield f"changed the chat button to {_short(after.button)}"
    elif after:
        yield f"added the chat button {_short(after.button)}"
    elif before:
        yield "removed the chat button"


def _labels(fields: Sequence[FormField | ListColumn]) -> str:
    """All of them: the author must know what visitors will be asked and shown."""
    return listed(_short(each.title) for each in fields)


def _text_change(old: str, new: str, place: str) -> str:
    if new.startswith(old):
        return f"added {_short(new.removeprefix(old).strip())} to {place}"
    was, now = _differing(old.split(), new.split())
    if was and now:
        return f"changed {_short(was)} to {_short(now)} in {place}"
    return f"removed {_short(was)} from {place}" if was else f"added {_short(now)} to {place}"


def _differing(old: list[str], new: list[str]) -> tuple[str, str]:
    """The words of each, without those that they start and end with in common."""
    for end in (0, -1):
        while old and new and old[end] == new[end]:
            del old[end], new[end]
    return " ".join(old), " ".join(new)


def _moved(before: list[str], after: list[str]) -> tuple[str, str] | None:
    """The id that moved furthest, and which way."""
    old, new = [each for each in before if each in after], [e for e in after if e in before]
    if old == new:
        return None
    furthest = max(new, key=lambda each: abs(old.index(each) - new.index(each)))
    return furthest, "up" if new.index(furthest) < old.index(furthest) else "down"


def _entries(items: Sequence[Item]) -> str:
    if all(item.picture for item in items):
        return "a picture" if len(items) == 1 else f"{len(items)} pictures"
    return _some([_entry(item) for item in items])


def _entry(item: Item) -> str:
    if item.channel:
        return item.value
    return f"{item.title} ({item.value})" if item.value else _short(item.title or item.text)


def _name(section: Section) -> str:
    return _short(section.title) if section.title else "a section"


def _short(text: str) -> str:
    return quoted(" ".join(text.split()).rstrip("."), 70)
