"""The runtime's timers. Importing this also makes its tasks known to Celery."""

from builder.agents.runtime import jobs, replying
from builder.agents.runtime.background import activation, records
from builder.agents.runtime.background import runs as background
from builder.agents.runtime.models import BackgroundRun, Conversation, TestRun
from builder.agents.runtime.testing import runs as testing
from studio import work


@work.on_tick
def rescue_agent_work() -> None:
    jobs.rescue(Conversation, replying.dispatch)
    jobs.rescue(TestRun, testing.dispatch)
    jobs.rescue(BackgroundRun, background.dispatch)


@work.on_tick
def start_scheduled_agents() -> None:
    activation.run_schedules()


@work.on_tick
def start_agents_on_records() -> None:
    records.start_waiting()
