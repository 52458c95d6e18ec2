"""The texts and PDFs among a page's attachments."""

from sketch.models import Page
from studio.conversations.models import Source


class Documents:
    """Each is taken once in a turn. Nothing is saved until `mark_sent`."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.taken: list[int] = []

    def take(self) -> list[str]:
        """The new ones or, if there are none, those that were used before."""
        sources = list(self.page.design.sources.exclude(text="").exclude(pk__in=self.taken))
        sources = [each for each in sources if each.state == Source.State.READY] or sources
        self.taken += [source.pk for source in sources]
        return [source.text for source in sources]

    def mark_sent(self) -> None:
        if self.taken:
            Source.objects.filter(pk__in=self.taken).update(state=Source.State.SENT)
