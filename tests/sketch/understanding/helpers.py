from sketch.content import Content
from sketch.understanding import Draft, Model, open_page, understand
from tests.scripted import ScriptedEngine
from tests.sketch.talking import ANSWERS


def model(**answers):
    return Model(ScriptedEngine(**ANSWERS | answers).session())


def opened(goal="my bakery", text="", **answers):
    draft = Draft(Content(), goal)
    open_page(draft, text or goal, model(**answers))
    return draft.content.checked()


def after(*phrases, content=None, **answers):
    """The words of a page once these phrases have been understood in turn."""
    earlier = content = content or opened()
    for phrase in phrases:
        draft = Draft(
            content.model_copy(deep=True), "my bakery", said=phrase, earlier=earlier.model_copy
        )
        understand(draft, phrase, model(**answers))
        earlier, content = content, draft.content.checked()
    return content


def rows(content, kind):
    return [f"{item.title}: {item.value or item.text}" for item in content.first(kind).items]


def words(content):
    return "\n".join(content.texts().values())
