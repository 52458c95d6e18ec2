"""Moving through a page's versions in memory, so that a turn is saved whole or not at all."""

from sketch.content import Content
from sketch.look import Style
from sketch.models import Page, Version
from sketch.scope import Scope


class Timeline:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.current = page.current
        self.scope = page.live_scope
        self.undone: list[int] = list(page.redo)
        self.added: list[Version] = []

    def add(
        self, content: Content, style: Style, scope: Scope, summary: str, said: str = ""
    ) -> None:
        """Make this the next version, unless the page would be just the same."""
        before, self.scope = self.scope, including(scope, content)
        words, look = content.model_dump(mode="json"), style.model_dump(mode="json")
        if (content, style) == (self.current.typed_content, self.current.typed_style):
            return
        self.current = Version(
            page=self.page,
            number=self.page.latest + len(self.added) + 1,
            parent=self.current.number,
            content=words,
            style=look,
            scope=_settled(self.scope),
            scope_before=_settled(before),
            summary=summary,
            said=said,
        )
        self.added.append(self.current)
        self.undone = []

    def undo(self) -> Version | None:
        """Step back, and return the version that was undone."""
        left = self.current
        if left.parent is None:
            return None
        self.undone.append(left.number)
        self.current = self._version(left.parent)
        self.scope = self._with_newly_parked(left.scope_before, since=left.scope)
        return left

    def redo(self) -> Version | None:
        if not self.undone:
            return None
        self.current = self._version(self.undone.pop())
        self.scope = self._with_newly_parked(self.current.scope, since=self.current.scope_before)
        return self.current

    def restore(self, version: Version) -> None:
        scope = self._with_newly_parked(version.scope, since=version.scope)
        summary = f"Restored version {version.number}."
        self.add(version.typed_content, version.typed_style, scope, summary)

    def previous_content(self) -> Content:
        return self._version(self.current.parent or self.current.number).typed_content

    def save(self) -> Page:
        """Call it while holding the design's lock."""
        for version in self.added:
            version.save()
        page = self.page
        page.current, page.number = self.current, self.current.number
        page.latest += len(self.added)
        page.redo, page.scope = self.undone, self.scope.model_dump(mode="json")
        page.save()
        self.added = []
        return page

    def _version(self, number: int) -> Version:
        unsaved = (version for version in self.added if version.number == number)
        return next(unsaved, None) or self.page.versions.get(number=number)

    def _with_newly_parked(self, wanted: object, *, since: object) -> Scope:
        """Parking makes no version, so an idea parked after a change outlasts its undoing."""
        scope, known = Scope.model_validate(wanted), Scope.model_validate(since)
        if scope.goal in ("", self.scope.goal):
            seen = {idea.subject for idea in [*scope.parked, *known.parked]}
            scope.parked += [idea for idea in self.scope.parked if idea.subject not in seen]
        return scope


def including(scope: Scope, content: Content) -> Scope:
    """What a page includes is read off the page, so that the two never disagree."""
    titles = [section.title for section in content.sections if section.title]
    return scope.model_copy(update={"includes": list(dict.fromkeys(titles))})


def _settled(scope: Scope) -> dict[str, object]:
    return scope.model_dump(mode="json") | {"question": None}
