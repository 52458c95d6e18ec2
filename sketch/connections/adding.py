"""Adding a form, a list or the agent because a phrase asked for it."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from builder.records.models import Workspace
from builder.records.schema import Table
from sketch.connections import matching, sections
from sketch.connections.purposes import purpose_of
from sketch.connections.wishes import Wish
from sketch.content import Section
from sketch.scope import Question
from sketch.understanding import Draft
from sketch.understanding.words import capitalised, key_words, pattern, without_article
from studio.text import quoted

T = TypeVar("T")

MOST_CHOICES = len(matching.ORDINALS)
NO_WORKSPACE = (
    "A {} a table, and you have no workspace yet. "
    "Make one from Home, saying what you want to keep, and then ask me again."
)
NO_AGENT = (
    "You have no published agent yet. Design a chat agent from Home and publish it, "
    "and then ask me again."
)
OF_ANY_AGENT = key_words("ai virtual automated online support customer service voice published")
ASKING = pattern(r"(?:\b(?:with(?: fields? for)?|ask(?:s|ing)?(?: \w+)? for)|:) (?P<fields>.+)")


class Undecided(Exception):
    """Nothing was added. The draft may have a remark or a question that says why."""


def add_form(draft: Draft, wish: Wish, sentence: str) -> tuple[Section, str]:
    """Returns the form, which may have been there already, and the words for its fields."""
    asking = ASKING.search(wish.where)
    words = f"{wish.what} form {wish.where[: asking.start()] if asking else wish.where}"
    tables = matching.all_tables()
    if not tables:
        raise _say(draft, NO_WORKSPACE.format("form keeps its answers in"))
    fitting = _nearest(draft, tables, words, lambda table: matching.fit_for_a_form(table, words))
    if not fitting:
        raise _say(
            draft,
            "None of your tables looks meant for that. Name one, as in “add a form for the "
            f"{next(iter(tables)).name} table”, or pick one under Connect. "
            "A new table is added in its workspace.",
        )
    names = [f"{table.name} in {tables[table].name}" for table in fitting]
    table = _one(draft, fitting, names, "Which table should the form fill?", sentence)
    place = f"{quoted(table.name)} in {quoted(tables[table].name)}"
    section = next((s for s in draft.content.sections if s.form and s.form.table == table.id), None)
    if section:
        draft.remarks.append(f"The page already has a form for {place}.")
    else:
        section = sections.form_section(table, purpose=purpose_of(words))
        sections.place(draft.content, section)
        draft.remarks.append(
            f"Once the page is published, each answer becomes a record of {place}."
        )
    return section, asking["fields"] if asking else ""


def add_list(draft: Draft, wish: Wish, sentence: str) -> None:
    tables = matching.all_tables()
    if not tables:
        raise _say(draft, NO_WORKSPACE.format("live list shows the records of"))

    def fit(table: Table) -> float:
        return max(matching.fit_for_a_list(view, wish.what, wish.where) for view in table.views)

    fitting = _nearest(draft, tables, wish.where, fit)
    if not fitting:
        raise _say(
            draft,
            "I couldn’t tell which table that is. Name one, as in “show a list from the "
            f"{next(iter(tables)).name} table”, or pick one under Connect.",
        )
    names = [f"{table.name} in {tables[table].name}" for table in fitting]
    table = _one(draft, fitting, names, "Which table should the list show?", sentence)
    view = max(table.views, key=lambda view: matching.fit_for_a_list(view, wish.what, wish.where))
    if any(each.listing and each.listing.view == view.id for each in draft.content.sections):
        raise _say(draft, f"The page already shows {quoted(table.name)}.")
    title = pattern(r"^(?:as )?(?:an? )?(?:live )?(?:list of )?").sub("", wish.what)
    title = without_article(title) if key_words(title) - matching.FILLING else ""
    short = title if len(title.split()) <= 5 else ""
    sections.place(draft.content, sections.list_section(view, title=capitalised(short)))
    draft.remarks.append(
        f"Once the page is published, anyone can see those columns of {quoted(table.name)}, "
        f"for each record in the view {quoted(view.name)}."
    )


def add_agent(draft: Draft, wish: Wish, sentence: str) -> None:
    agents = matching.published_agents()
    if not agents:
        raise _say(draft, NO_AGENT)
    words = f"{wish.what} {wish.to}"
    named = matching.best(agents, lambda agent: matching.share(agent.name, words))
    if not (named or wish.is_certain) and key_words(words) - OF_ANY_AGENT:
        raise Undecided  # Such as "add a travel agent".
    fitting = named or agents
    names = [agent.name for agent in fitting]
    agent = _one(draft, fitting, names, "Which agent should visitors talk to?", sentence)
    assistant, before = sections.assistant_for(agent), draft.content.assistant
    assistant.button = before.button if before else assistant.button
    draft.content.assistant = assistant
    draft.remarks.append(f"On the published page, the chat button opens {quoted(agent.name)}.")


def _nearest(
    draft: Draft, tables: dict[Table, Workspace], words: str, fit: Callable[[Table], float]
) -> list[Table]:
    """A workspace that is named comes first. Among equals, one that the page is about or uses."""
    named = [t for t in tables if matching.share(tables[t].name, words) == 1]
    fitting = matching.best(named, fit) or matching.best(tables, fit)
    sources = [each.form or each.listing for each in draft.content.sections]
    used = {source.workspace for source in sources if source}
    about = f"{draft.content.hero.name} {draft.goal}"

    def nearness(table: Table) -> int:
        return (table.workspace_id in used) + (matching.share(tables[table].name, about) >= 0.5)

    return matching.best(fitting, nearness) or fitting


def _one(draft: Draft, things: Sequence[T], names: list[str], question: str, sentence: str) -> T:
    distinct = [
        f"{name} ({names[:at].count(name) + 1})" if name in names[:at] else name
        for at, name in enumerate(names)
    ]
    if len(things) == 1:
        return things[0]
    if draft.choice in distinct:
        return things[distinct.index(draft.choice)]
    offered = distinct[:MOST_CHOICES]
    more = " The rest are under Connect." if distinct[MOST_CHOICES:] else ""
    text = f"{question.rstrip('?')}: {' or '.join(map(quoted, offered))}?{more}"
    draft.question = Question(text=text, phrase=sentence, choices=tuple(offered))
    raise Undecided


def _say(draft: Draft, remark: str) -> Undecided:
    draft.remarks.append(remark)
    return Undecided()
