"""Filters that put the parts of an agent into words."""

from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import urlsplit

from django import template

from builder.agents.editor import summaries, words
from builder.agents.tables.describing import connection_in_words

register = template.Library()

register.filter("spelled", words.spelled_out)
register.filter("limits", summaries.limits)
register.filter("expectations", summaries.expectations)
register.filter("schedule", summaries.schedule)
register.filter("table_in_words", connection_in_words)
register.simple_tag(summaries.settings, name="settings_in_words")


@register.filter
def word(key: str, glossary: str) -> Any:
    """`{{ node.type|word:"NODE_TYPES" }}` looks a key up in one of the tables of `words`."""
    return getattr(words, glossary).get(key, key)


@register.filter
def name_of(parts: Iterable[Any], key: str) -> str:
    return next((part.name for part in parts if part.key == key), key)


@register.filter
def uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]


@register.filter
def server(url: str) -> str:
    return urlsplit(url).netloc


@register.filter
def pairs(values: Mapping[str, Any] | None) -> list[tuple[str, Any]]:
    """In a template, `values.items` would find a value that is called "items"."""
    return [
        (words.spelled_out(name), value)
        for name, value in (values or {}).items()
        if name not in words.RESULT_MARKS
    ]
