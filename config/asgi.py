"""The ASGI application: Django for HTTP, Channels for WebSockets."""

import os
import warnings

import django

from config.handler import Handler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)
http = Handler()

from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from builder.agents.mcp.endpoint import with_mcp  # noqa: E402
from builder.records import live  # noqa: E402
from studio.accounts.sockets import with_origin_check  # noqa: E402
from studio.conversations.socket_urls import urlpatterns  # noqa: E402

# Static files and downloads are read whole, which Django would point out for each one.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

sockets = AuthMiddlewareStack(URLRouter([*urlpatterns, *live.urlpatterns]))
application = ProtocolTypeRouter({"http": with_mcp(http), "websocket": with_origin_check(sockets)})
