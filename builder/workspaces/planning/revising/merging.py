"""Reads feedback as a brief would be read, and adds whatever is new in it."""

from builder.workspaces.planning.language.names import match_name
from builder.workspaces.planning.language.vocabulary import Words
from builder.workspaces.planning.outline import templates
from builder.workspaces.planning.outline.goal import Goal
from builder.workspaces.planning.outline.linking import complete_links
from builder.workspaces.planning.outline.proposing import add_link, new_table, settle_tables
from builder.workspaces.planning.reading.document import DocumentReader
from builder.workspaces.planning.revising.editor import Editor
from builder.workspaces.planning.wishes import WishedField, WishedLink, WishedTable, Wishes


class Merger:
    def __init__(self, editor: Editor, words: Words) -> None:
        self.editor, self.words = editor, words
        known = [
            WishedTable(
                name=table.name,
                role=editor.proposal.memory.wish_for(table, editor.plan).role,
                fields=[
                    WishedField(label=field.label or field.name) for field in editor.fields(table)
                ],
            )
            for table in editor.plan.objects
        ]
        self.wishes = Wishes(tables=known, listed=True)
        self.reader = DocumentReader(editor.model, words, self.wishes)

    def apply(self) -> None:
        wishes, editor = self.reader.finish(), self.editor
        new = [table for table in wishes.tables if not editor.table(table.name)]
        for wished in wishes.tables:
            for field in [] if wished in new else wished.fields:
                table = editor.table(wished.name)
                told = field.said or field.type or field.options or field.formula
                if table and told:
                    editor.add_field(table, field)
        if new:
            self._add_tables(new)
        for link in wishes.links:
            if editor.guesses_links or {link.source, link.target} & {t.name for t in new}:
                self._add_link(link)
        for notice in wishes.notices:
            editor.proposal.notice(notice)

    def _add_tables(self, new: list[WishedTable]) -> None:
        model, memory = self.editor.model, self.editor.proposal.memory
        text = f"{memory.business} {' '.join(self.wishes.names)}"
        goal = Goal(text, "", templates.ranked(text))
        settle_tables(model, new, goal, memory.business, self.editor.words)
        if self.editor.guesses_links:
            complete_links(model, self.wishes, goal.examples, memory.business, only=new)
        self.editor.plan.objects.extend(new_table(table, memory) for table in new)

    def _add_link(self, link: WishedLink) -> None:
        source = self.editor.table(link.source)
        if source and link.label and any(match_name(link.label, [f.label]) for f in source.fields):
            return  # One of the plan's own fields, which only sounds like a link.
        ends = {link.source, link.target}
        known = [
            r for r in self.editor.plan.relations if {r.source_object, r.target_object} == ends
        ]
        if not known or (
            link.label and not match_name(link.label, [*(r.label for r in known), link.target])
        ):
            add_link(link, self.editor.plan, self.editor.words)
        elif link.many and known[0].relation_type != "hasMany":
            self.editor.save_link(known[0], kind="hasMany")
