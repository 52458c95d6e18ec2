"""A loopback model for tests of the machinery: it gives the dullest answer that fits the schema."""

import threading

from tests.engines.providers import ChatServer, Failure

# Its tables are named but their fields are not, so the model is asked after approval.
TABLES_ONLY = "Exactly these tables:\n- Canoes\n- Trips"


def dullest(node, root):
    if "$ref" in node:
        return dullest(root["$defs"][node["$ref"].rpartition("/")[2]], root)
    if "anyOf" in node:
        return dullest(node["anyOf"][0], root)
    if "const" in node or "enum" in node:
        return node.get("const") or node["enum"][0]
    if node["type"] == "object":
        return {name: dullest(inner, root) for name, inner in node["properties"].items()}
    if node["type"] == "array":
        return [dullest(node["items"], root)]
    return {"string": "Example", "boolean": False, "null": None}.get(node["type"], 1)


class AnyModel(ChatServer):
    """`hold()` makes it keep every request waiting, until `release()`."""

    refusing = False  # As for a wrong key.

    def __init__(self):
        super().__init__(self._answer)
        self.waiting, self._free = threading.Event(), threading.Event()
        self._free.set()

    def hold(self):
        self.waiting.clear()
        self._free.clear()

    def release(self):
        self._free.set()

    def handle_error(self, request, client_address):
        """A client that was stopped or killed has hung up."""

    def _answer(self, asked):
        self.waiting.set()
        self._free.wait(120)
        return Failure(401) if self.refusing else dullest(asked.schema, asked.schema)
