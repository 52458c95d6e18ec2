"""What an author should know before customers meet their agent."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.conf import settings

from builder.agents.connecting.models import Secret
from builder.agents.connecting.secrets import origin_of
from builder.agents.models import Draft
from builder.agents.publishing.models import Publication
from builder.agents.runtime.testing.reports import latest_results
from builder.agents.shapes.config import Config
from builder.agents.shapes.http import Http
from builder.agents.tables.describing import connection_in_words
from builder.agents.tables.fitting import connection_of
from builder.agents.tools.matching import spoken
from builder.agents.verifying.methods import Site
from builder.agents.verifying.signed import working_secrets
from studio.text import counted, listed, quoted

NAMED = 5
CUSTOMER = "{verified_customer}"


@dataclass(frozen=True)
class Concern:
    code: str
    title: str
    text: str


def concerns_about(draft: Draft, config: Config, site: Site) -> list[Concern]:
    """`config` is the draft's, frozen."""
    return [
        *_tools(config),
        *_calls(config),
        *_tables(config),
        *_tests(draft),
        *_identity(config, site),
        *_handover(draft, config),
    ]


def _tools(config: Config) -> Iterator[Concern]:
    if names := [spoken(one.name) for one in config.tools if one.connection.kind == "sample"]:
        yield Concern(
            "sample_tools",
            f"{counted(len(names), 'tool')} with made-up data",
            f"Customers would be told sample results as if they were real: {_some(names)}.",
        )
    if names := [spoken(one.name) for one in config.tools if one.connection.kind == "placeholder"]:
        yield Concern(
            "placeholders",
            f"{counted(len(names), 'tool')} not connected to anything",
            f"A placeholder fails whenever it is needed: {_some(names)}.",
        )


def _tables(config: Config) -> Iterator[Concern]:
    for tool in config.tools:
        if (table := connection_of(tool)) and table.whose == "public":
            title = f"Anyone can use “{spoken(tool.name)}”"
            yield Concern("public_table", title, connection_in_words(table))


def _calls(config: Config) -> Iterator[Concern]:
    kept = set(Secret.objects.values_list("name", "server"))
    keyless, trusting = [], []
    for tool in config.tools:
        if not isinstance(http := tool.connection, Http):
            continue
        if http.secret and (http.secret, origin_of(http.url)) not in kept:
            keyless.append(spoken(tool.name))
        if tool.requires_verification and CUSTOMER not in " ".join([http.url, *http.send.values()]):
            trusting.append(spoken(tool.name))
    if keyless:
        yield Concern(
            "missing_secrets",
            f"{counted(len(keyless), 'tool')} without a secret",
            f"Until the secret for its server is saved, a call fails: {_some(keyless)}.",
        )
    if trusting:
        yield Concern(
            "customer_not_sent",
            "One customer could ask about another",
            f"Your system is not told who is asking. Send {CUSTOMER} with: {_some(trusting)}.",
        )


def _tests(draft: Draft) -> Iterator[Concern]:
    tests = list(draft.agent.tests.all())
    if not tests:
        yield Concern("no_tests", "No tests", "Nothing has checked how this agent behaves.")
    results = latest_results(draft.agent, draft.revision)
    played = draft.agent.test_runs.in_bulk({result.run_id for result in results.values()})
    titles: dict[str, list[str]] = {}
    for test in tests:
        result = results.get(test.pk)
        unchanged = result and [test.pk, test.content] in played[result.run_id].cases
        verdict = result.verdict if result and unchanged else "unrun"
        titles.setdefault(verdict, []).append(quoted(test))
    for verdict, words in (
        ("failed", "failed"),
        ("inconclusive", "without a clear result"),
        ("unrun", "not run on this revision"),
    ):
        if named := titles.get(verdict):
            title = f"{counted(len(named), 'test')} {words}"
            yield Concern(f"{verdict}_tests", title, f"{_some(named)}.")


def _identity(config: Config, site: Site) -> Iterator[Concern]:
    identity = config.capabilities.identity
    if identity is None or config.type == "copilot":  # There the organisation's system vouches.
        return
    nobody = "Customers cannot prove who they are"
    if identity.method == "signed_token":
        if not working_secrets().exists():
            text = "Your site has no secret to sign with. An owner makes it under Customer sign-in."
            yield Concern("no_signing_secret", nobody, text)
    elif site.passkey_obstacle:
        yield Concern("no_passkeys_here", nobody, site.passkey_obstacle)
    elif identity.enrolment and not settings.MAIL_IS_SET_UP:
        yield Concern(
            "no_mail",
            "Customers cannot create a passkey",
            "That needs an emailed code, and mail is not set up on this server. "
            "Whoever runs it can set EMAIL_URL.",
        )


def _handover(draft: Draft, config: Config) -> Iterator[Concern]:
    told = Publication.objects.filter(agent=draft.agent).exclude(webhook_url="").exists()
    if config.capabilities.handoff and config.type in ("chat", "voice") and not told:
        yield Concern(
            "no_webhook",
            "Nobody is told of a handover",
            "Without a webhook, a customer who asks for a person shows only under Conversations.",
        )


def _some(names: list[str]) -> str:
    more = [f"{len(names) - NAMED} more"] if len(names) > NAMED else []
    return listed(names[:NAMED] + more)
