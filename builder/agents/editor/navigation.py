from builder.agents.editor.tabs import add_tab
from builder.agents.editor.words import TALKING
from studio import navigation


def register() -> None:
    """Add agents to the sidebar, and the editor's own tabs to the editor."""
    navigation.add_link("Agents", url_name="agents", icon="message", order=25)
    add_tab("Procedures", url_name="agent-procedures", order=10, types=TALKING)
    add_tab("Workflow", url_name="agent-procedures", order=10, types=["background"])
    add_tab("Languages", url_name="agent-capabilities", order=10, types=["translation"])
    add_tab("Instructions", url_name="agent-instructions", order=20)
    add_tab("Tools", url_name="agent-tools", order=30, types=[*TALKING, "background"])
    add_tab("Capabilities", url_name="agent-capabilities", order=40, types=[*TALKING, "background"])
    add_tab("Tests", url_name="agent-tests", order=50)
    add_tab("Runs", url_name="agent-runs", order=60, types=["background"])
    add_tab("History", url_name="agent-history", order=90)
