"""One settings module for every way of running the site. docs/deployment.md lists the variables."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from accounts.settings import *  # noqa: F403
from core import limits
from ludo_site.server import addresses, data_folder, environment

_given = environment.read(os.environ)
PACKAGE_DIR = Path(__file__).resolve().parent

LUDO_DATA_DIR = data_folder.make(_given.LUDO_DATA_DIR)
LUDO_SITE_URL = _given.LUDO_SITE_URL
LUDO_SOURCE_URL = _given.LUDO_SOURCE_URL
LUDO_RATE_LIMITS = _given.LUDO_RATE_LIMITS == "on"
LUDO_TAKE_BACK_SECONDS = _given.LUDO_TAKE_BACK_SECONDS
LUDO_OPERATOR_NAME = _given.LUDO_OPERATOR_NAME
LUDO_OPERATOR_CONTACT = _given.LUDO_OPERATOR_CONTACT
LUDO_PROXY_COUNT = _given.LUDO_PROXY_COUNT
LUDO_PUSH_HOSTS = _given.LUDO_PUSH_HOSTS
REDIS_URL = _given.REDIS_URL.get("REDIS_URL", "")
HOST = _given.HOST
PORT = _given.PORT
WEB_CONCURRENCY = _given.WEB_CONCURRENCY
ACCOUNT_RATE_LIMITS = limits.ALLAUTH_LIMITS if LUDO_RATE_LIMITS else False
DEFAULT_FROM_EMAIL = (
    _given.DEFAULT_FROM_EMAIL
    or f"Ludo <ludo@{addresses.in_url(urlsplit(LUDO_SITE_URL).hostname or 'localhost')}>"
)
LUDO_SENDS_MAIL = bool(_given.EMAIL_URL)
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
globals().update(_given.EMAIL_URL)

DEBUG = False
SECRET_KEY = _given.SECRET_KEY or data_folder.generated_secret(LUDO_DATA_DIR)
# A site that is given a key after it generated one signs nobody out.
SECRET_KEY_FALLBACKS = [
    key
    for key in (*_given.SECRET_KEY_FALLBACKS, data_folder.kept_secret(LUDO_DATA_DIR))
    if key and key != SECRET_KEY
]
ALLOWED_HOSTS = addresses.allowed_hosts(LUDO_SITE_URL, HOST)
CSRF_TRUSTED_ORIGINS = [LUDO_SITE_URL] if LUDO_SITE_URL else []
CSRF_FAILURE_VIEW = "ludo_site.errors.csrf_failure"
# A blob is a picture that the page has drawn itself, to share.
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "object-src 'none'"
)
DATA_UPLOAD_MAX_MEMORY_SIZE = max(limits.BODY_BYTES, *limits.LARGER_BODIES.values())
if LUDO_SITE_URL.startswith("https:"):
    CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = _given.LUDO_HSTS_SECONDS
    # These ask for HSTS on subdomains and for preloading, which could break the operator's other sites.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    # Browsers ignore this header on a home network's plain HTTP, and log an error to say so.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

INSTALLED_APPS = [
    "ludo_site",
    "players",
    "daily",
    "tournaments",
    "lobby",
    "skill",
    "study",
    "offline",
    "rooms",
    "chat",
    "games",
    "live",
    "accounts",
    "core",
    "allauth",
    "allauth.account",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "ludo_site.middleware.before_all",
    "ludo_site.server.logs.each_request",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "ludo_site.middleware.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.keep_cookies",
    "ludo_site.middleware.player",
    "ludo_site.errors.RefusalMiddleware",
]
ROOT_URLCONF = "ludo_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # The wheel carries the checkout's top-level templates inside this package.
        "DIRS": [
            PACKAGE_DIR / "templates"
            if (PACKAGE_DIR / "templates").is_dir()
            else PACKAGE_DIR.parent / "templates"
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "ludo_site.pages.views.about_the_site",
            ]
        },
    }
]

_sqlite = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": LUDO_DATA_DIR / "ludo.sqlite3",
    "OPTIONS": {
        # A deferred transaction that reads and then writes fails at once under contention.
        "transaction_mode": "IMMEDIATE",
        # A commit waits for the disk, so it survives a power cut. On macOS that takes fullfsync too.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        "timeout": 10,
    },
}
DATABASES: dict[str, dict[str, Any]] = {"default": _given.DATABASE_URL or _sqlite}
# Requests run on a fixed set of threads, so each keeps its own connection.
DATABASES["default"]["CONN_MAX_AGE"] = 600
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES = {
    "default": {
        "BACKEND": "ludo_site.server.shared_cache.SharedCache"
        if REDIS_URL
        else "django.core.cache.backends.locmem.LocMemCache",
        # The rate limits' counters live here, and a cache that is full forgets some.
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

if REDIS_URL:
    globals().update(_given.REDIS_URL)
else:
    CELERY_BROKER_URL = "memory://localhost"
    CELERY_BROKER_TRANSPORT = "ludo_site.server.broker:Transport"
# `server.workers` waits for the broker instead.
CELERY_BROKER_CONNECTION_RETRY = CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_TIMER_PRECISION = 0.05
CELERY_TASK_DEFAULT_QUEUE = "turns"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_DB_REUSE_MAX = 1000

TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español"), ("hi", "हिन्दी"), ("bn", "বাংলা"), ("ur", "اردو")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [PACKAGE_DIR / "locale"]

STATIC_URL = "/static/"
STATIC_ROOT = LUDO_DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "ludo_site.server.web.static_files.Storage"},
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["core.strict_json.StrictJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "ludo_site.errors.api_error",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Ludo API",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": [],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "ludo_site.server.logs.JsonLines"}},
    "filters": {"repeats": {"()": "ludo_site.server.logs.WithoutRepeats"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json", "filters": ["repeats"]}},
    "root": {"handlers": ["stderr"], "level": "ERROR" if _given.LUDO_LOG_LEVEL == "error" else "WARNING"},
    "loggers": {
        # Below this level, Django logs every 404 and every refusal.
        "django": {"handlers": [], "level": "ERROR"},
        "ludo_site.requests": {"level": _given.LUDO_LOG_LEVEL.upper()},
    },
}
