"""One set of settings for both ways to run. docs/operator.md lists the environment variables."""

from pathlib import Path
from typing import Any

import environ

from fissura import paths

env = environ.Env()

DATA_FOLDER = paths.data_folder()
_key_file = paths.secret_key_file()
SECRET_KEY = env.str("FISSURA_SECRET_KEY", "") or (
    _key_file.read_text() if _key_file.exists() else ""
)
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
# Where people reach the installation, for links in e-mails and on the terminal.
PUBLIC_URL = env.str("FISSURA_URL", "http://127.0.0.1:8000").rstrip("/")
IMPORT_ROOTS = [Path(root).resolve() for root in env.list("FISSURA_IMPORT_ROOTS", default=[])]
MAP_TILE_URL = env.str("FISSURA_TILE_URL", "")
MAP_TILE_CREDIT = env.str("FISSURA_TILE_CREDIT", "")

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

# Lower layers reach higher ones only through these two lists.
PROJECT_SETUP = [
    "annotation.classes.defaults.add_default_classes",
    "learning.versions.starter.install_starter",
]
JOB_MODULES = [
    "fissura.jobs.recovery",
    "annotation.imports.jobs",
    "annotation.exports.jobs",
    "annotation.statistics.jobs",
    "learning.jobs",
]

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
TIME_ZONE = env.str("FISSURA_TIME_ZONE", "UTC")
USE_I18N = False

# Database, broker and files

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database: dict[str, Any]
if _database_url := env.str("DATABASE_URL", ""):
    _database = env.db_url_config(_database_url)
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_FOLDER / "fissura.sqlite3",
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA cache_size=-65536",
        },
    }
DATABASES = {"default": _database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}

BROKER_FILE = DATA_FOLDER / "broker.sqlite3"
BROKER_URL = env.str("REDIS_URL", "") or f"sqla+sqlite:///{BROKER_FILE}"

MEDIA_ROOT = DATA_FOLDER / "files"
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
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_VERBOSE = False

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:", "blob:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

EMAIL_ENABLED = bool(env.str("FISSURA_EMAIL_URL", ""))
vars().update(env.email_url_config(env.str("FISSURA_EMAIL_URL", "") or "dummymail://"))
DEFAULT_FROM_EMAIL = env.str("FISSURA_EMAIL_FROM", "fissura@localhost")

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
    "DESCRIPTION": "Everything that the pages do. Create a token under Account.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": r"/api(/projects/\{project\})?",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],  # leaves choices inline, where their names cannot collide
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": ["rest_framework.permissions.IsAuthenticated"],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"level": "WARNING"}, "django.request": {"level": "ERROR"}},
}
