from typing import Any

from builder.records import workspaces
from studio import navigation
from studio.pages import MemberRequest

ALL_OPEN_UP_TO = 2


def folders(request: MemberRequest) -> dict[str, Any]:
    match = request.resolver_match
    open_id = match.kwargs.get("workspace_id") if match else None
    listed = workspaces.sidebar(request.member, open_id)
    return {
        "folders": listed,
        "all_open": len(listed) <= ALL_OPEN_UP_TO,
        "open_id": open_id,
        "is_full": len(listed) >= workspaces.MAX_IN_SIDEBAR,
    }


def register() -> None:
    navigation.add_link("Workspaces", url_name="workspaces", icon="layers", order=20)
    navigation.add_section("records/_sidebar.html", context=folders, order=50)
