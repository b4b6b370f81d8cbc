"""Django's settings. docs/commands.md lists the environment variables."""

from pathlib import Path

from editor.core import limits
from editor.data_folder import prepare_data_folder

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside the package.
_ASSETS = _PACKAGE / "_assets" if (_PACKAGE / "_assets").is_dir() else _PACKAGE.parent

DATA_FOLDER, SECRET_KEY = prepare_data_folder()
DEBUG = False
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]

INSTALLED_APPS = ["django.contrib.messages", "django.contrib.staticfiles", "django_htmx", "editor"]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "editor.middleware.protective_headers",
    "django.middleware.common.CommonMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "editor.middleware.ExplainRefusals",
]
ROOT_URLCONF = "editor.urls"
WSGI_APPLICATION = "editor.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.static", "editor.templatetags.toolbrief"],
        },
    }
]

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_FOLDER / "toolbrief.sqlite3",
        "CONN_MAX_AGE": None,
        # IMMEDIATE makes concurrent writers queue instead of failing; FULL keeps commits through a power cut.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский")]
TIME_ZONE = "UTC"

MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
# Cookies ignore the port, so the default name would clash with any other Django site on this machine.
CSRF_COOKIE_NAME = "toolbrief_csrf"
CSRF_FAILURE_VIEW = "editor.views.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 3 * limits.MAX_FILE_BYTES
DATA_UPLOAD_MAX_NUMBER_FIELDS = 200_000

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "loggers": {
        "django": {"handlers": ["stderr"], "level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "waitress.queue": {"level": "ERROR"},
    },
}
