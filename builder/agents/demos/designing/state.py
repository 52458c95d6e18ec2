"""What a demo's design keeps between turns."""

from builder.agents.demos.models import Demo
from builder.agents.demos.readiness import Standing, standing_of
from builder.agents.design.state import Build, State


class DemoState(State):
    """Its overview is that of the whole, as if one agent did all of the work."""

    named: dict[str, str] = {}  # The specialists that the brief names, with their duties.

    def approve(self, *, overwrite: bool = False) -> None:
        self.build = Build(
            overview_revision=self.overview_revision, start_revision=0, overwrite=overwrite
        )

    def standing(self, demo: Demo) -> Standing | None:
        if self.build is None:
            return None
        standing = standing_of(demo)
        if self.build.overview_revision != self.overview_revision:
            standing.overall.append("The design has changed since the demo was built.")
        elif demo.revision != self.overview_revision:
            standing.overall.append("The build has not finished.")
        return standing
