"""Doing what a sentence asks of a form, a list or the agent. No model is needed."""

from collections.abc import Iterator

from builder.records.outside import Gone
from builder.records.schema import Field
from sketch.connections import adding, choosing, looking, matching, sections, wishes
from sketch.connections.purposes import purpose_of
from sketch.connections.wishes import Wish
from sketch.content import Form, FormField, ListColumn, Listing, Section, SectionKind
from sketch.understanding import Draft
from sketch.understanding.words import (
    as_sentence,
    capitalised,
    list_entries,
    pattern,
    unquoted,
    without_article,
)
from studio.text import quoted

TO_THE_TOP = pattern(r"first|to the top")
BESIDE = pattern(r"(?:(?P<above>before|above)|after|below|under) (?P<other>.+)")


def obey(draft: Draft, sentence: str) -> bool:
    """Whether the sentence has been dealt with. If it is about something else, no query is made."""
    wish = wishes.read(sentence, draft.content)
    if wish is None:
        return False
    before, remarks = draft.content.model_copy(deep=True), list(draft.remarks)
    try:
        is_meant = _grant(draft, wish, sentence)
    except adding.Undecided:
        is_meant = True
    except Gone as gone:
        draft.remarks.append(f"{gone.message} Choose another under Connect.")
        is_meant = True
    if is_meant and (wish.is_certain or draft.question or draft.content != before):
        return True
    # "Add online booking" is then something for the page to mention, and why there is no form.
    draft.remarks = draft.remarks if wish.verb == "add_service" else remarks
    return False


def _grant(draft: Draft, wish: Wish, sentence: str) -> bool:
    match wish.verb:
        case "add_service" if not purpose_of(wish.what):
            return False
        case "add_form" | "add_service":
            before = len(draft.content.sections)
            section, fields = adding.add_form(draft, wish, sentence)
            if fields and section.form:
                _ask_for(draft, section.form, fields, alone=len(draft.content.sections) > before)
        case "add_list":
            adding.add_list(draft, wish, sentence)
        case "add_agent":
            adding.add_agent(draft, wish, sentence)
        case "remove_agent":
            draft.content.assistant = None
        case "remove_form":
            draft.remove(_section(draft, "form", wish.where))
        case "remove_list":
            section = _section(draft, "list", wish.where)
            if wish.where and not matching.share(wish.where, section.title):
                return False  # Such as a price list that was dictated.
            draft.remove(section)
        case "show" | "hide":
            listing = _section(draft, "list", wish.where).listing
            assert listing
            _change_list(draft, listing, wish)
        case _:
            form = _section(draft, "form", wish.where).form
            assert form
            _change_form(draft, form, wish)
    return True


def _section(draft: Draft, kind: SectionKind, words: str) -> Section:
    """The one that the words describe, or else the one that was last changed, or the first."""
    found = [section for section in draft.content.sections if section.kind == kind]
    if len(found) == 1:
        return found[0]
    purpose, recent = purpose_of(words), set(draft.recent())

    def score(section: Section) -> float:
        source = section.form or section.listing
        assert source
        about = f"{section.title} {looking.table_of(source).name}"
        parts = section.form.fields if section.form else []
        is_recent = bool(recent & {section.id, *(part.id for part in parts)})
        named = matching.share(words, about) if words else 0
        return 4 * named + 2 * bool(purpose and purpose.is_in(about)) + is_recent

    return max(found, key=score)


def _change_form(draft: Draft, form: Form, wish: Wish) -> None:
    match wish.verb:
        case "set_button":
            draft.write(f"{form.id}.button", capitalised(unquoted(wish.to)))
        case "set_thanks":
            draft.write(f"{form.id}.thanks", as_sentence(unquoted(wish.to)))
        case "ask":
            _ask_for(draft, form, wish.what or wish.to)
        case _:
            for asked, field in _asked(draft, form, wish.what):
                _change_field(draft, form, asked, field, wish)


def _ask_for(draft: Draft, form: Form, words: str, *, alone: bool = False) -> None:
    """`alone` is for a new form whose fields were spelt out. Their own words stay last."""
    table = looking.table_of(form)
    askable = choosing.askable(table, looking.link_of(form, table))
    fields = list(_meant(draft, words, askable, f"that a form can ask for in {quoted(table.name)}"))
    if alone and len(fields) > 1:
        form.fields = [sections.form_field(field, among=fields) for field in fields]
        return
    passages = {field.id for field in askable if field.type == "long_text"}
    for field in fields:
        if any(asked.field == field.id for asked in form.fields):
            draft.remarks += [] if alone else [f"The form already asks for {quoted(field.label)}."]
        else:
            at = len(form.fields) - (form.fields[-1].field in passages - {field.id})
            form.fields.insert(at, sections.form_field(field))


def _asked(draft: Draft, form: Form, words: str) -> Iterator[tuple[FormField, Field]]:
    parts = {asked.field: asked for asked in form.fields}
    fields = looking.asked_fields(form, looking.table_of(form))
    for entry in list_entries(words):
        if field := matching.field_meant(entry, fields, lambda field: parts[field.id].title):
            yield parts[field.id], field
        else:
            draft.remarks.append(f"The form does not ask for {quoted(_plain(entry))}.")


def _change_field(draft: Draft, form: Form, asked: FormField, field: Field, wish: Wish) -> None:
    match wish.verb:
        case "stop_asking" if form.fields == [asked]:
            draft.remarks.append("A form needs one field. Say “remove the form” to take it off.")
        case "stop_asking":
            form.fields = [each for each in form.fields if each is not asked]
        case "excuse" if field.required:
            table = quoted(field.table.name)
            draft.remarks.append(
                f"{table} requires {quoted(field.label)}. Change that there first."
            )
        case "require" | "excuse":
            asked.required = wish.verb == "require"
        case "relabel":
            draft.write(f"{asked.id}.title", capitalised(unquoted(wish.to)))
        case "move_field":
            others = [each for each in form.fields if each is not asked]
            at = 0 if TO_THE_TOP.fullmatch(wish.to) else len(others)
            if beside := BESIDE.fullmatch(wish.to):
                other = next(_asked(draft, form, beside["other"]), (asked, field))[0]
                if other is asked:
                    return
                at = others.index(other) + (not beside["above"])
            form.fields = [*others[:at], asked, *others[at:]]


def _change_list(draft: Draft, listing: Listing, wish: Wish) -> None:
    table = looking.table_of(listing)
    showable = list(filter(choosing.can_show, table.fields))
    for field in _meant(draft, wish.what, showable, f"to show in {quoted(table.name)}"):
        others = [column for column in listing.columns if column.field != field.id]
        if wish.verb == "show" and others == listing.columns:
            listing.columns.append(ListColumn(field=field.id, title=field.label))
        elif wish.verb == "hide" and others:
            listing.columns = others
        elif wish.verb == "hide":
            draft.remarks.append("A list needs one column. Say “remove the list” to take it off.")


def _meant(draft: Draft, words: str, fields: list[Field], where: str) -> Iterator[Field]:
    found = set()
    for entry in list_entries(words):
        field = matching.field_meant(entry, fields)
        if field is None:
            draft.remarks.append(
                f"There is no field {quoted(_plain(entry))} {where}. "
                "Add it to the table first, or pick one under Connect."
            )
        elif field not in found:
            found.add(field)
            yield field


def _plain(words: str) -> str:
    return without_article(words.removeprefix("their "))
