from django.urls import include, path, re_path

from builder.agents.editor.views import (
    background,
    draft,
    history,
    organisation,
    playing,
    tests,
    tools,
    trying,
)

# Keys have no hyphens, so none can be taken for "add-one".
KIND = "(?P<kind>procedures|specialists|nodes|tools)"
ITEM = f"{KIND}/(?P<key>[a-z][a-z0-9_]*)"

editor = [
    path("instructions", draft.instructions, name="agent-instructions"),
    path("instructions/forget", draft.forget_source, name="agent-forget-source"),
    path("capabilities", draft.capabilities, name="agent-capabilities"),
    path("procedures", draft.procedures, name="agent-procedures"),
    path("tools", tools.tools, name="agent-tools"),
    path("tools/from-library", tools.take_from_library, name="agent-tool-take"),
    path("tools/<slug:key>/run", tools.run_tool, name="agent-tool-run"),
    path("tools/<slug:key>/to-library", tools.put_in_library, name="agent-tool-share"),
    re_path(f"^{KIND}/add-one$", draft.edit_item, name="agent-item-new"),
    re_path(f"^{ITEM}$", draft.edit_item, name="agent-item"),
    re_path(f"^{ITEM}/(?P<how>up|delete)$", draft.change_item, name="agent-item-change"),
    path("history", history.history, name="agent-history"),
    path("history/<int:number>", history.revision, name="agent-revision"),
    path("history/<int:number>/restore", history.restore, name="agent-restore"),
    path("delete", organisation.delete, name="agent-delete"),
]
testing = [
    path("tests", tests.tests, name="agent-tests"),
    path("tests/new", tests.edit, name="agent-test-new"),
    path("tests/<int:test_id>", tests.edit, name="agent-test"),
    path("tests/<int:test_id>/delete", tests.delete, name="agent-test-delete"),
    path("tests/board", playing.board, name="agent-test-board"),
    path("tests/start", playing.start, name="agent-test-start"),
    path("tests/runs", playing.earlier, name="agent-test-runs"),
    path("tests/runs/<uuid:run_id>", playing.run_page, name="agent-test-run"),
    path("tests/runs/<uuid:run_id>/stop", playing.stop, name="agent-test-stop"),
    path("tests/runs/<uuid:run_id>/fix/<int:result_id>", playing.fix, name="agent-test-fix"),
]
running = [
    path("try", trying.page, name="agent-try"),
    path("try/start", trying.start, name="agent-try-start"),
    path("try/input", background.try_input, name="agent-try-input"),
    path("try/<uuid:talk_id>", trying.follow, name="agent-try-follow"),
    path("try/<uuid:talk_id>/keep", trying.keep, name="agent-try-keep"),
    *(
        path(f"try/<uuid:talk_id>/{how}", trying.act, {"how": how}, name=f"agent-try-{how}")
        for how in trying.ACTS
    ),
    path("runs", background.log, name="agent-runs"),
    path("runs/switch", background.switch, name="agent-switch"),
    path("runs/<uuid:run_id>", background.follow, name="agent-run"),
    path("runs/<uuid:run_id>/keep", background.keep, name="agent-run-keep"),
]

urlpatterns = [
    path("agents", organisation.agents, name="agents"),
    path("agents/identity", organisation.identity, name="agent-identity"),
    path("agents/library", organisation.saved_tools, name="agent-library"),
    path("agents/library/new", organisation.edit_saved_tool, name="saved-tool-new"),
    path("agents/library/<int:tool_id>", organisation.edit_saved_tool, name="saved-tool"),
    path("agents/library/<int:tool_id>/run", organisation.run_saved_tool, name="saved-tool-run"),
    path(
        "agents/library/<int:tool_id>/delete",
        organisation.delete_saved_tool,
        name="saved-tool-delete",
    ),
    path("agents/<uuid:agent_id>", draft.first_tab, name="agent"),
    path("agents/<uuid:agent_id>/", include([*editor, *testing, *running])),
]
