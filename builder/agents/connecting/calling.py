"""Running an HTTP tool from the server, through the guard on addresses."""

from builder.agents.connecting.models import Secret
from builder.agents.connecting.secrets import origin_of
from builder.agents.shapes.http import Http
from builder.agents.shapes.tools import Tool
from builder.agents.tools.connections import Context, ToolFailed
from builder.agents.tools.http import Outgoing, call_system
from builder.agents.tools.samples import Result
from studio.errors import Refusal
from studio.outbound import calls
from studio.outbound.addresses import check_url
from studio.outbound.secrets import unseal
from studio.text import quoted


def run_http(tool: Tool, arguments: dict[str, str], context: Context) -> Result:
    assert isinstance(tool.connection, Http)
    try:
        secret = _secret_for(tool.connection)
        return call_system(tool, arguments, context, secret=secret, send=_send)
    except (Refusal, calls.CallFailed) as error:
        raise ToolFailed(error.message) from None


def _secret_for(http: Http) -> str:
    origin = origin_of(check_url(http.url))
    if http.secret is None:
        return ""
    secret = Secret.objects.filter(name=http.secret).first()
    if secret is None:
        raise ToolFailed(f"There is no secret called {quoted(http.secret)}. Add it under Secrets.")
    if secret.server != origin:
        raise ToolFailed(f"The secret {quoted(secret)} is for {secret.server}, not for {origin}.")
    return unseal(secret.sealed)


def _send(outgoing: Outgoing) -> tuple[int, bytes]:
    reply = calls.call(
        outgoing.method,
        outgoing.url,
        headers=outgoing.headers,
        body=outgoing.body,
        seconds=outgoing.seconds,
    )
    return reply.status, reply.body
