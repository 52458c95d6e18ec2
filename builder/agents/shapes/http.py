"""A tool that is answered by a real system, over HTTP."""

from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, StringConstraints, model_validator

from builder.agents.shapes.base import Key, Line, Shape, Text

HeaderName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9-]*$", max_length=100)]
TRANSPORT_HEADERS = ("host", "content-length", "content-type", "transfer-encoding", "connection")


class Http(Shape):
    """`url`, `send` and the messages are templates: `{order_number}` is an argument.

    `{verified_customer}` is whom the customer has proved to be, and never what they only say.
    """

    kind: Literal["http"] = "http"
    method: Literal["GET", "POST", "PUT", "PATCH", "DELETE"] = "GET"
    url: Text
    # By the system's own names, in the query or the JSON body. Empty: the arguments as they are.
    send: dict[Line, Text] = Field(default={}, max_length=30)
    # Where each result is in the answer, such as "order.items.0.name". Empty: its plain values.
    read: dict[Key, Line] = Field(default={}, max_length=30)
    message: Text = ""
    not_found: Text = ""
    secret: Key | None = None  # The name of one of the organisation's secrets.
    header: HeaderName = "Authorization"  # It carries the secret.
    seconds: int = Field(default=10, ge=1, le=30)

    @model_validator(mode="after")
    def _can_be_called(self) -> Self:
        parts = urlsplit(self.url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError("the address must start with https:// or http:// and name a server")
        if "{" in parts.netloc:
            raise ValueError("the server's name cannot come from the conversation")
        if "@" in parts.netloc:
            raise ValueError("a password belongs in a secret, not in the address")
        if self.header.lower() in TRANSPORT_HEADERS:
            raise ValueError(f"a secret cannot be sent as {self.header}")
        return self
