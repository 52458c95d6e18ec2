"""A request to link two tables."""

from builder.workspaces.changing.wording import Reader
from builder.workspaces.planning.language.names import plural, tidy
from builder.workspaces.planning.language.nouns import as_one


class Links(Reader):
    def read(self, clause: str) -> None:
        text, name = self.called(clause)
        named = self.table_mentions(text)
        if len(named) < 2 or not self.words.find(text, "belongs", "link", "many"):
            return
        (first, source), (second, target) = named[:2]
        between = text[first.end : second.start]
        # "Add a link to rooms on reviews" names the far end first.
        if self.words.starts(text, "add") and self.words.starts(
            between.strip(), "about", "between"
        ):
            source, target = target, source
        many = bool(self.words.find(text[: second.start], "many"))
        links = {(r.source_object, r.target_object): r for r in self.editor.plan.relations}
        known = None if name else links.get((source.name, target.name))
        if known and many and known.relation_type != "hasMany":
            self.editor.save_link(known, kind="hasMany")
        elif known or (not name and (target.name, source.name) in links):
            self.editor.proposal.notice(f"{source.name} and {target.name} are linked already.")
        else:
            one = as_one(target.name, self.words)
            self.editor.add_link(
                source=source.name,
                target=target.name,
                kind="hasMany" if many else "belongsTo",
                label=tidy(name or (plural(one) if many and self.words.english else one)),
            )
