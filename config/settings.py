"""The one settings file. docs/deploying.md describes the variables that it reads."""

import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.conf.locale import LANG_INFO

from config import environment, home

django_stubs_ext.monkeypatch()

CONFIG = Path(__file__).resolve().parent
BONEYARD_HOME = home.home_folder()
SECRET_KEY = os.environ.get("BONEYARD_SECRET_KEY") or home.secret_key(BONEYARD_HOME)
DATABASES = {"default": environment.database(BONEYARD_HOME)}
REDIS_URL = environment.url("REDIS_URL", "redis", "rediss")
PROXIES = environment.networks("BONEYARD_PROXIES", "127.0.0.1, ::1")
WEBHOOK_NETWORKS = environment.networks("BONEYARD_WEBHOOK_NETWORKS", "")
RATE_LIMIT = environment.count("BONEYARD_RATE_LIMIT", 2000)
LOG_LEVEL = environment.choice("BONEYARD_LOG_LEVEL", "DEBUG", "INFO", "WARNING", "ERROR")
DEBUG = False

# The address. Without BONEYARD_URL, `serve` fills in the one that it listens on.

BONEYARD_URL = environment.public_url()
SITE_URL = BONEYARD_URL or home.last_address(BONEYARD_HOME) or "http://127.0.0.1:8000"
ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname or "", "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [BONEYARD_URL] if BONEYARD_URL else []

HTTPS = SITE_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if HTTPS else None
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
# These two ask for HTTPS on every subdomain, for good. A club's other sites may lack it, so that
# is for the owner of the domain to decide, at the proxy.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Browsers ignore this header over a hall's plain HTTP, and complain of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None

# Mail

_MAIL = environment.mail_server()
SENDS_MAIL = bool(_MAIL)
EMAIL_HOST, EMAIL_PORT = _MAIL.get("EMAIL_HOST", ""), _MAIL.get("EMAIL_PORT", 25)
EMAIL_HOST_USER = _MAIL.get("EMAIL_HOST_USER") or ""
EMAIL_HOST_PASSWORD = _MAIL.get("EMAIL_HOST_PASSWORD") or ""
EMAIL_USE_TLS, EMAIL_USE_SSL = _MAIL.get("EMAIL_USE_TLS", False), _MAIL.get("EMAIL_USE_SSL", False)
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = environment.mail_sender(SITE_URL)

# Django

INSTALLED_APPS = [
    "config",
    "tournaments",
    "tournaments.mail",
    "tournaments.webhooks",
    "tournaments.seasons",
    "tournaments.offers",
    "tournaments.matches",
    "tournaments.clubs",
    "tournaments.accounts",
    "games",
    "config.admin.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "config.http.csp.PolicyMiddleware",
    "config.http.cors.PublicReadsMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.http.compression.CompressionMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "config.server.rates.StrangerLimitMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "tournaments.clubs.identity.CallerMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.http.embedding.EmbeddingMiddleware",
    "config.http.problems.ProblemMiddleware",
    "axes.middleware.AxesMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
ROOT_URLCONF = "config.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Static files are served from the installed packages, so there is nothing to collect.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("nb", "Norsk bokmål"), ("es", "Español")]
# A browser that asks for plain "Norwegian", or for Nynorsk, is better served by Bokmål.
LANG_INFO["no"]["fallback"] = LANG_INFO["nn"]["fallback"] = ["nb"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LOCALE_PATHS = [CONFIG / "locale"]
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "config.operations.logs.SecretlessFormatter"}},
    "filters": {"flood": {"()": "config.operations.logs.FloodFilter"}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "plain",
            "filters": ["flood"],
            "level": LOG_LEVEL or "INFO",
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING"},
        "django.request": {"level": "ERROR"},
        **{name: {"level": LOG_LEVEL or "WARNING"} for name in ("config", "games", "tournaments")},
    },
}

# Signing in

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
LOGOUT_REDIRECT_URL = "admin:login"
# A whole hall shares one address, so an address alone never locks anyone out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_CALLABLE = "config.http.problems.locked_out"
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["tournaments.rest.json.Parser"],
    "DEFAULT_RENDERER_CLASSES": ["tournaments.rest.json.Renderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "tournaments.rest.json.AlwaysJson",
    "DEFAULT_SCHEMA_CLASS": "tournaments.rest.schema.Schema",
    "EXCEPTION_HANDLER": "config.http.problems.api_problem",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Boneyard",
    "DESCRIPTION": "A tournament service for domino clubs.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "docExpansion": "none", "validatorUrl": None},
    "POSTPROCESSING_HOOKS": [
        "tournaments.rest.schema.add_shared_parts",
        "tournaments.matches.api.shapes.add_engine_schemas",
    ],
}

# Celery. The database is the only truth: a task is a hint, and a lost one is sent again.

CELERY_BROKER_URL = environment.broker_url(REDIS_URL)
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"socket_timeout": 0.5, "socket_connect_timeout": 0.5, "max_retries": 0}
    if REDIS_URL
    else {"polling_interval": 0.01}
)
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # or each outage warns of it
# Without this, Celery closes the database connection around every task.
CELERY_DB_REUSE_MAX = 1_000_000
# Bots have a queue of their own, so that thinking never holds up a round.
CELERY_TASK_DEFAULT_QUEUE = "pairing"
CELERY_TASK_ROUTES = {"games.act": {"queue": "bots"}}
SWEEPERS = ["games.sweep", "tournaments.sweep", "seasons.sweep"]
CELERY_BEAT_SCHEDULE = {
    name: {"task": name, "schedule": 1.0, "options": {"expires": 5}} for name in SWEEPERS
}
