"""What the gallery lists, and what is suggested for a brief."""

from collections import Counter
from collections.abc import Iterable

from catalog.kinds import all_kinds, kind_named
from catalog.models import Template
from catalog.ranking.search import NEAR, Match, rank
from catalog.ranking.words import plain

SUGGESTIONS = 10
# A search is more generous than a suggestion: the person is looking through the results anyway.
WORTH_LISTING = 0.3
# Once one template explains the text, those that share a word or two with it are only noise.
WORST_ODDS = 4.5


def browse(text: str = "", *, category: str = "", kind: str = "") -> list[Template]:
    """Published templates, the most installed first or, with a text, the best match first."""
    templates = _search(text, kind) if text.strip() else _popular(kind)
    return in_category(templates, category)


def in_category(templates: Iterable[Template], category: str) -> list[Template]:
    return [t for t in templates if not category or plain(t.category) == plain(category)]


def categories(templates: Iterable[Template]) -> list[tuple[str, int]]:
    """Each category with its number of templates. Case and accents make no difference."""
    counts = Counter(template.category for template in templates)
    spellings: dict[str, str] = {}
    merged: Counter[str] = Counter()
    for category, count in counts.most_common():
        merged[spellings.setdefault(plain(category), category)] += count
    return sorted(merged.items(), key=lambda item: plain(item[0]))


def suggest(text: str, *, kind: str = "") -> list[Match]:
    """The templates that are near to the text or, without one, popular starters."""
    if not text.strip():
        starters = [template for template in _popular(kind) if template.is_starter]
        return [Match(template, 0) for template in starters[:SUGGESTIONS]]
    near = [match for match in rank(text, kind=kind, limit=SUGGESTIONS) if match.score >= NEAR]
    return [match for match in near if _rivals(match.score, near[0].score)]


def _rivals(score: float, best: float) -> bool:
    """Scores crowd together towards 1, so it is their odds that are compared."""
    return best * (1 - score) <= WORST_ODDS * score * (1 - best)


def _popular(kind: str) -> list[Template]:
    kinds = [kind_named(kind)] if kind else all_kinds()
    favourites = [slug for each in kinds for slug in each.favourites]

    def place(template: Template) -> tuple[int, int, str]:
        favour = favourites.index(template.slug) if template.slug in favourites else len(favourites)
        return (-template.install_count, favour, plain(template.name))

    published = Template.objects.published().filter(kind__in=[each.key for each in kinds])
    return sorted(published.order_by("pk"), key=place)


def _search(text: str, kind: str) -> list[Template]:
    """A template that holds the very letters typed is listed too, so that half a word finds it."""
    typed = plain(text).split()
    named, near, mentioned = [], [], []
    for match in rank(text, kind=kind):
        if all(word in plain(match.template.name) for word in typed):
            named.append(match.template)
        elif match.score >= WORTH_LISTING:
            near.append(match.template)
        elif all(f" {word}" in match.wording for word in typed):
            mentioned.append(match.template)
    return named + near + mentioned
