"""Finding and blotting out names, addresses and phone numbers, however many there are."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import Q

ERASED = "[erased]"
# A name ends where ASCII letters and digits do, as other scripts may put no space round it.
WORD = re.compile("[a-z0-9]+")
MOST_TESTS = 20


class Names:
    def __init__(self, texts: Iterable[str]) -> None:
        self._by_word: dict[str, set[str]] = defaultdict(set)
        for text in texts:
            word = max(WORD.findall(text.lower().partition("@")[0]), key=len, default="")
            self._by_word[word].add(text)

    def are_in(self, value: Any) -> bool:
        return bool(self.scrub(value) != value)

    def scrub(self, value: Any) -> Any:
        """Any JSON, with each mention in its texts replaced."""
        if isinstance(value, dict):
            return {key: self.scrub(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self.scrub(each) for each in value]
        return self._scrub_text(value) if isinstance(value, str) else value

    def candidates(self, *columns: str) -> Q:
        """Narrows a scan to the rows that may hold a mention."""
        if "" in self._by_word or len(self._by_word) > MOST_TESTS:
            return Q()
        tests = [(f"{column}__icontains", word) for column in columns for word in self._by_word]
        return Q(("pk__in", []), *tests, _connector=Q.OR)

    def _scrub_text(self, text: str) -> str:
        lower = text.lower()
        near = {name for word in {"", *WORD.findall(lower)} for name in self._by_word.get(word, ())}
        found = sorted((name for name in near if name.lower() in lower), key=len, reverse=True)
        if not found:
            return text
        pattern = rf"(?<![A-Za-z0-9])({'|'.join(map(re.escape, found))})(?![A-Za-z0-9])"
        return re.sub(pattern, ERASED, text, flags=re.IGNORECASE)
