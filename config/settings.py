"""Settings. Environment variables choose the deployment; docs/configuration.md lists them."""

import logging
from datetime import timedelta
from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
import platformdirs

from config import data_folder
from config.environment import (
    address,
    bucket,
    mail_server,
    networks,
    one_of,
    optional_number,
    postgresql,
    whole_number,
)

django_stubs_ext.monkeypatch()
env = environ.Env()

# A wheel carries templates and static files inside this package; a checkout, beside it.
PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DATA_DIR = data_folder.prepare(
    Path(env.str("SAYSO_DATA", "") or platformdirs.user_data_dir("sayso"))
)
CACHE_DIR = Path(env.str("SAYSO_CACHE", "") or platformdirs.user_cache_dir("sayso")).expanduser()

DEBUG = env.bool("SAYSO_DEBUG", False)
SECRET_KEY = env.str("SAYSO_SECRET_KEY", "") or data_folder.secret_key(DATA_DIR)
SECRET_KEY_IS_GIVEN = bool(env.str("SAYSO_SECRET_KEY", ""))
ALLOWED_HOSTS = env.list("SAYSO_ALLOWED_HOSTS", default=["127.0.0.1", "localhost", "[::1]"])
SITE_URL = address("SAYSO_URL", "https", "http").rstrip("/")
if env.bool("SAYSO_HTTPS_PROXY", False):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]  # A probe does not come through the proxy.
    SECURE_HSTS_SECONDS = whole_number("SAYSO_HSTS_SECONDS", 365 * 24 * 3600, least=0)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Joining browsers' preload list takes months to undo, so it is left to the domain's owner.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

# For every response that has no policy of its own, as published pages and chats have.
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

INSTALLED_APPS = [
    "studio.admin.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "csp",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "studio.ui",
    "studio.accounts",
    "studio.limits",
    "studio.outbound",
    "studio.references",
    "studio.conversations",
    "catalog",
    "builder.records",
    "builder.records.answers",
    "builder.records.changes",
    "builder.records.imports",
    "builder.records.inbox",
    "builder.workspaces",
    "builder.workspaces.sharing",
    "builder.agents",
    "builder.agents.connecting",
    "builder.agents.runtime",
    "builder.agents.tables",
    "builder.agents.demos",
    "builder.agents.publishing",
    "builder.agents.verifying",
    "sketch",
    "sketch.business",
    "sketch.publishing",
    "sketch.sharing",
]

MIDDLEWARE = [
    "studio.logs.requests.RequestLogMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "studio.accounts.middleware.OrganisationMiddleware",
    "studio.pages.RefusalMiddleware",
    "builder.records.rereading.RereadMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
APPEND_SLASH = False
# A record's form posts one value for each link and each ticked option.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

# Mail and webhooks

MAIL_IS_SET_UP = bool(mail := mail_server())
vars().update(mail)
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.str("SAYSO_MAIL_FROM", "") or "sayso@localhost"
OUTBOUND_ALLOWED_NETWORKS = networks("SAYSO_ALLOWED_NETWORKS")

# Database

DATABASES: dict[str, dict[str, Any]]
if database := postgresql():
    DATABASES = {"default": database | {"ENGINE": "config.db.postgresql"}}
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {
        "min_size": 1,
        "max_size": whole_number("SAYSO_DATABASE_POOL", 40, least=2),
    }
else:
    DATABASES = {
        "default": {
            "ENGINE": "config.db.sqlite",
            "NAME": DATA_DIR / "sayso.sqlite3",
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL",
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Background work and live updates

REDIS_URL = address("REDIS_URL", "redis", "rediss")
CHANNEL_LAYERS: dict[str, dict[str, Any]]
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            # The health check finds a connection that a firewall dropped without a word.
            "CONFIG": {"hosts": [{"address": REDIS_URL, "health_check_interval": 30}]},
        }
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}

WORK_RUNNER = "studio.work.BrokerRunner" if REDIS_URL else "studio.work.ThreadRunner"
WORK_THREADS = {
    "turns": whole_number("SAYSO_TURN_THREADS", 8),
    "visitors": whole_number("SAYSO_VISITOR_THREADS", 4),
    "builds": 2,
    "deliveries": 2,
}
CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # A worker outlasts any outage of Redis.
CELERY_TASK_DEFAULT_QUEUE = "builds"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
TICK_SECONDS = 10
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False

KINDS_OFF = env.str("SAYSO_TYPES_OFF", "").lower().replace(",", " ").split()
TURN_WALL_SECONDS = whole_number("SAYSO_TURN_MINUTES", 30) * 60
TURN_LEASE_SECONDS = whole_number("SAYSO_LEASE_SECONDS", 30, least=5)

# Engines

ENGINE = env.str("SAYSO_ENGINE", "")
STRONG_MODEL = env.str("SAYSO_STRONG_MODEL", "")
FAST_MODEL = env.str("SAYSO_FAST_MODEL", "")
MODEL_SECONDS = whole_number("SAYSO_MODEL_SECONDS", 180)
MODEL_CONCURRENCY = whole_number("SAYSO_MODEL_CONCURRENCY", 4)
ANTHROPIC_API_KEY = env.str("ANTHROPIC_API_KEY", "").strip()
ANTHROPIC_BASE_URL = env.str("ANTHROPIC_BASE_URL", "").strip()
OPENAI_API_KEY = env.str("OPENAI_API_KEY", "").strip()
OPENAI_BASE_URL = env.str("OPENAI_BASE_URL", "").strip()
OPENAI_RESPONSES = env.bool("SAYSO_OPENAI_RESPONSES", False)
WEB_SEARCH = env.bool("SAYSO_WEB_SEARCH", True)
MONTHLY_TOKENS = optional_number("SAYSO_MONTHLY_TOKENS")
LOCAL_MODEL = env.str("SAYSO_LOCAL_MODEL", "")
LOCAL_THREADS = whole_number("SAYSO_LOCAL_THREADS", 0, least=0)  # 0 is every available core.
LOCAL_CONTEXT = whole_number("SAYSO_LOCAL_CONTEXT", 4096)
WHISPER_MODEL = env.str("SAYSO_WHISPER_MODEL", "") or "openai/whisper-base"

# Accounts

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "sign-in"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
PASSWORD_RESET_TIMEOUT = 2 * 3600  # Longer than the wait for another link.

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_HANDLER = "studio.accounts.throttling.Handler"
AXES_USERNAME_CALLABLE = "studio.accounts.throttling.email_of"
AXES_CLIENT_IP_CALLABLE = "studio.accounts.throttling.client_address"
AXES_LOCKOUT_CALLABLE = "studio.accounts.views.entry.locked_out"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = AXES_VERBOSE = False

LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"
USE_TZ = True

# Files

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
STORAGES = {
    "default": {
        "BACKEND": "studio.references.storage.Folder",
        "OPTIONS": {
            "location": DATA_DIR / "uploads",
            "file_permissions_mode": 0o600,
            "directory_permissions_mode": 0o700,
        },
    },
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
if s3 := bucket():
    STORAGES["default"] = {"BACKEND": "studio.references.buckets.Bucket", "OPTIONS": s3}
LOG_DAYS = whole_number("SAYSO_LOG_DAYS", 90)

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["studio.accounts.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["studio.api.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "studio.api.pagination.Pagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "studio.api.errors.handle",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Sayso API",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "ENUM_NAME_OVERRIDES": {"TemplateStatusEnum": "catalog.models.Status"},
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

LOG_LEVEL = one_of("SAYSO_LOG_LEVEL", "WARNING", "DEBUG", "INFO", "ERROR", "CRITICAL")
LOG_FORMAT = one_of("SAYSO_LOG_FORMAT", "TEXT", "JSON")
logging.captureWarnings(LOG_FORMAT == "JSON")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"class": f"studio.logs.formats.{LOG_FORMAT.title()}"}},
    "filters": {"ours": {"()": "studio.logs.formats.WorthWriting"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["ours"]}
    },
    "root": {"handlers": ["console"], "level": LOG_LEVEL},
    "loggers": {
        # Django's own handlers would repeat each line, and report every 404 as a warning.
        "django": {"handlers": []},
        "django.request": {"level": "ERROR"},
        # While Redis is away, it would write a traceback each second. `studio.live` says enough.
        "channels_redis": {"level": "CRITICAL"},
    },
}
