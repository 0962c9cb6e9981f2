"""One set of settings for both ways to run. docs/operator.md lists the environment variables."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.http.request import split_domain_port

from fissura import paths

env = environ.Env()

DATA_FOLDER = paths.data_folder()
_key_file = paths.secret_key_file()
SECRET_KEY = env.str("FISSURA_SECRET_KEY", "") or (
    _key_file.read_text() if _key_file.exists() else ""
)
DEBUG = False
IMPORT_ROOTS = [Path(root).resolve() for root in env.list("FISSURA_IMPORT_ROOTS", default=[])]
STARTER_MODEL = env.str("FISSURA_STARTER", "") != "off"
MAP_TILE_URL = env.str("FISSURA_TILE_URL", "")
MAP_TILE_CREDIT = env.str("FISSURA_TILE_CREDIT", "")

# Address and TLS. An https address means that a proxy in front ends TLS.

PUBLIC_URL = (env.str("FISSURA_URL", "") or "http://127.0.0.1:8000").rstrip("/")
_address = urlsplit(PUBLIC_URL)
ALLOWED_HOSTS = [
    *("localhost", "127.0.0.1", "[::1]"),
    split_domain_port(_address.netloc)[0],
    *env.list("FISSURA_ALLOWED_HOSTS", default=[]),
]
_is_https = _address.scheme == "https"
PROXY_COUNT = int(env.str("FISSURA_PROXIES", "") or _is_https)
if _is_https:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = _address.netloc
    SECURE_REDIRECT_EXEMPT = [r"^health/"]
    # Under a year, so that browsers' preload lists cannot adopt the name for good.
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    CSRF_TRUSTED_ORIGINS = [f"https://{_address.netloc}"]
CSRF_FAILURE_VIEW = "fissura.serving.failures.stale_form"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_filters",
    "django_vite",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "fissura.accounts",
    "fissura.jobs",
    "fissura.web",
    "annotation",
    "learning",
]

# Lower layers reach higher ones only through these lists.
PROJECT_SETUP = [
    "annotation.classes.defaults.add_default_classes",
    "learning.versions.starter.install_starter",
]
JOB_MODULES = [
    "fissura.jobs.recovery",
    "annotation.imports.jobs",
    "annotation.exports.jobs",
    "annotation.queue.jobs",
    "annotation.review.jobs",
    "annotation.statistics.jobs",
    "learning.jobs",
]
# Rows that name a file: model, name field, SHA-256 field or None, and the path to the project.
FILE_REFERENCES = [
    ("annotation.Frame", "file", "sha256", "project"),
    ("annotation.Prediction", "map_file", None, "scorer__project"),
    ("annotation.ClassExample", "file", None, "label_class__project"),
    ("annotation.Export", "file", None, "project"),
    ("annotation.UploadPiece", "stored", None, "batch__project"),
    ("learning.Audit", "frame_list", None, "survey__project"),
    ("learning.Version", "file", "sha256", "project"),
]
# With no rows in any of these, an installation is new and `restore` may replace it unasked.
SIGNS_OF_USE = ["accounts.User", "jobs.Job", "annotation.Section"]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "fissura.urls"
WSGI_APPLICATION = "fissura.wsgi.application"
TIME_ZONE = env.str("FISSURA_TIME_ZONE", "") or "UTC"
USE_I18N = False

# Database, broker and files

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database: dict[str, Any]
if _database_url := env.str("DATABASE_URL", ""):
    _database = env.db_url_config(_database_url)
    _database.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    _database["OPTIONS"].setdefault("options", "-c jit=off")  # compiling outlasts our queries
else:
    _database = {
        "ENGINE": "fissura.sqlite",
        "NAME": DATA_FOLDER / "fissura.sqlite3",
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA cache_size=-65536;"
            # Re-scoring rewrites the same index pages, so rarer checkpoints nearly halve its cost.
            "PRAGMA wal_autocheckpoint=10000; PRAGMA journal_size_limit=67108864",
        },
    }
DATABASES = {"default": _database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}

BROKER_FILE = DATA_FOLDER / "broker.sqlite3"
REDIS_URL = env.str("REDIS_URL", "")

MEDIA_ROOT = DATA_FOLDER / "files"
STORAGES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "fissura.storage.WholeFileStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
if _bucket := env.str("FISSURA_S3_BUCKET", ""):
    STORAGES["default"] = {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {
            "bucket_name": _bucket,
            "endpoint_url": env.str("FISSURA_S3_ENDPOINT", "") or None,
            "file_overwrite": False,  # as on disk
            "max_memory_size": 32 * 2**20,
        },
    }
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 2**20

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "login"
PASSWORD_RESET_TIMEOUT = 7 * 24 * 3600
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = 0.25
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "fissura.serving.proxies.client_address"
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_VERBOSE = False

_tiles = urlsplit(MAP_TILE_URL.replace("{s}", "*"))
_tile_origins = [f"{_tiles.scheme}://{_tiles.netloc}"] if _tiles.netloc else []
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:", "blob:", *_tile_origins],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

EMAIL_ENABLED = bool(env.str("FISSURA_EMAIL_URL", ""))
vars().update(env.email_url_config(env.str("FISSURA_EMAIL_URL", "") or "dummymail://"))
DEFAULT_FROM_EMAIL = env.str("FISSURA_EMAIL_FROM", "") or "fissura@localhost"
EMAIL_TIMEOUT = 20  # a silent mail server would hold the model worker for ever

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [paths.TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django_vite.templatetags.django_vite",
                "fissura.web.templatetags.ui",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "fissura.web.context.navigation",
                "learning.approval.context.waiting_candidate",
            ],
        },
    }
]
FORM_RENDERER = "fissura.web.forms.Renderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [paths.ASSETS]
DJANGO_VITE = {"default": {"manifest_path": paths.ASSETS / "manifest.json"}}
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/assets/"  # Vite puts a hash in these names

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "fissura.api.authentication.BearerTokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "fissura.api.paging.Cursor",
    "DEFAULT_SCHEMA_CLASS": "fissura.api.schema.Schema",
    "EXCEPTION_HANDLER": "fissura.api.errors.error_response",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Fissura API",
    "DESCRIPTION": "For the work inside a project. Create a token on your account's page.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": r"/api(/projects/\{project\})?",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],  # leaves choices inline, where their names cannot collide
    "SERVE_PERMISSIONS": ["rest_framework.permissions.IsAuthenticated"],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

# Logs

_log_level = env.str("FISSURA_LOG_LEVEL", "").upper() or "WARNING"
_log_fields = "%(asctime)s %(levelname)s %(name)s[%(process)d]: %(message)s"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": _log_fields},
        "json": {"format": _log_fields, "class": "pythonjsonlogger.json.JsonFormatter"},
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "json" if env.str("FISSURA_LOG_FORMAT", "") == "json" else "plain",
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        **{name: {"level": _log_level} for name in ("fissura", "annotation", "learning")},
        "django": {"level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "gunicorn.error": {"level": "WARNING", "handlers": [], "propagate": True},
        "gunicorn.access": {"level": "WARNING", "handlers": [], "propagate": True},
    },
}
