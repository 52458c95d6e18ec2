"""The published templates, ready to be matched. Each process keeps one, and checks it per query."""

import threading
from dataclasses import dataclass

from catalog.kinds import Passage, all_kinds, kind_named
from catalog.models import Template
from catalog.ranking.meaning import Meaning
from catalog.ranking.words import WORD, Vocabulary, WordIndex, plain
from studio.engines import embeddings


@dataclass(frozen=True)
class Entry:
    kind: str
    body: str  # Fetching and copying every template's would take longer than ranking them.
    wording: str  # Every word of it, plain, each after a space.
    vocabulary: Vocabulary
    meaning: Meaning | None


@dataclass(frozen=True)
class Index:
    digests: dict[int, str]  # By template id.
    by_meaning: bool
    entries: dict[int, Entry]
    words: WordIndex


EMPTY = Index({}, False, {}, WordIndex([]))

_building = threading.Lock()
_index = EMPTY


def current_index() -> Index:
    global _index
    # Before the lock: its holder must not wait for a connection that those behind it are holding.
    digests = _published_digests()
    with _building:
        by_meaning = embeddings.available()
        if (digests, by_meaning) != (_index.digests, _index.by_meaning):
            _index = _rebuild(_index, digests, by_meaning)
        return _index


def needs_building() -> bool:
    """Whether the next query would have to wait for embeddings that nobody is working on."""
    if _building.locked() or not embeddings.available():
        return False
    return not _index.by_meaning or _published_digests() != _index.digests


def _published_digests() -> dict[int, str]:
    published = Template.objects.published().filter(kind__in=[kind.key for kind in all_kinds()])
    return dict(published.order_by("pk").values_list("pk", "digest"))


def _rebuild(old: Index, digests: dict[int, str], by_meaning: bool) -> Index:
    known = {old.digests[pk]: entry for pk, entry in old.entries.items()}
    if by_meaning != old.by_meaning:
        known = {}
    new = [pk for pk, digest in digests.items() if digest not in known]
    for template in Template.objects.in_bulk(new).values():
        known[template.digest] = _entry(template, by_meaning)
    entries = {pk: known[digest] for pk, digest in digests.items() if digest in known}
    words = WordIndex([entry.vocabulary for entry in entries.values()])
    return Index(digests, by_meaning, entries, words)


def _entry(template: Template, by_meaning: bool) -> Entry:
    passages = [
        Passage("name", template.name),
        Passage("summary", template.description),
        Passage("detail", template.category),
        *kind_named(template.kind).passages(template),
    ]
    passages = [passage for passage in passages if passage.text.strip()]
    words = {word for passage in passages for word in WORD.findall(plain(passage.text))}
    return Entry(
        kind=template.kind,
        body=template.body,
        wording="".join(f" {word}" for word in words),
        vocabulary=Vocabulary.of(passages),
        meaning=Meaning.of(passages) if by_meaning else None,
    )
