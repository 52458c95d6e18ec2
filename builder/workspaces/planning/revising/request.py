"""What the readers of each kind of feedback share."""

from collections.abc import Callable

from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.revising.editor import Editor
from builder.workspaces.planning.revising.finding import Finder
from builder.workspaces.planning.revising.merging import Merger


class Request:
    """What every kind of request is read with."""

    def __init__(self, editor: Editor, words: Words) -> None:
        self.editor, self.words = editor, words
        self.find = Finder(editor, words)

    def changed_by(self, step: Callable[[], object]) -> bool:
        before = self.editor.proposal.model_dump()
        return bool(step()) or self.editor.proposal.model_dump() != before

    def read_as_brief(self, text: str) -> None:
        merger = Merger(self.editor, self.words)
        merger.reader.read(text)
        merger.apply()
