"""Django's settings. docs/commands.md lists the environment variables."""

import hashlib
import os
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

from django.conf.locale import LANG_INFO

from editor import environment
from editor.core import i18n, limits
from editor.data_folder import prepare_data_folder

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside the package.
_ASSETS = _PACKAGE / "_assets" if (_PACKAGE / "_assets").is_dir() else _PACKAGE.parent


_DAY_SECONDS = 24 * 3600
_YEAR_SECONDS = 365 * _DAY_SECONDS


def _static_files_hash(folder: Path) -> str:
    """A short hash of the static files, including htmx, which comes with django-htmx."""
    contents = (path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file())
    return hashlib.sha256(b"".join(contents) + version("django-htmx").encode()).hexdigest()[:10]


DATA_FOLDER, SECRET_KEY = prepare_data_folder()
DEBUG = False

TEAM = environment.team_mode()
PUBLIC_URL = environment.public_url() if TEAM else ""
PROXY_ADDRESS = os.environ.get("TOOLBRIEF_PROXY", "127.0.0.1")
# Without accounts, the host check is all that keeps other sites' pages out.
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
if TEAM:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "*")
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
if PUBLIC_URL.startswith("https:"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 30 * _DAY_SECONDS
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
LOGIN_URL = "sign-in"
SESSION_COOKIE_NAME = "toolbrief_session"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "editor",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "editor.middleware.protective_headers",
    "django.middleware.common.CommonMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "editor.middleware.ChooseLanguage",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "editor.middleware.GuardAccess",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "editor.middleware.ExplainErrors",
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
                "editor.views.common.context_processors.page_context",
            ],
            "builtins": [
                "django.templatetags.static",
                "django.templatetags.i18n",
                "editor.templatetags.toolbrief",
                "editor.templatetags.diffs",
            ],
        },
    }
]

DATABASES = {"default": environment.database(DATA_FOLDER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# The address changes with the files, so a browser may keep them for good and opens each page without asking.
STATIC_URL = f"/static/{_static_files_hash(_ASSETS / 'static')}/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = _YEAR_SECONDS

LANGUAGE_CODE = "en"
LANGUAGES = [(code, LANG_INFO[code]["name_local"]) for code in i18n.LANGUAGES]
LANGUAGE_COOKIE_NAME = "toolbrief_language"
LANGUAGE_COOKIE_AGE = _YEAR_SECONDS
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [i18n.LOCALE_FOLDER]
TIME_ZONE = "UTC"

MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
# Cookies ignore the port, so the default name would clash with any other Django site on this machine.
CSRF_COOKIE_NAME = "toolbrief_csrf"
CSRF_FAILURE_VIEW = "editor.views.errors.csrf_failure"
# Percent-encoding can make a pasted file three times its size.
DATA_UPLOAD_MAX_MEMORY_SIZE = 3 * limits.MAX_FILE_BYTES
DATA_UPLOAD_MAX_NUMBER_FIELDS = 200_000

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "loggers": {
        "django": {"handlers": ["stderr"], "level": "ERROR"},
        "editor": {"handlers": ["stderr"], "level": "WARNING"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "waitress.queue": {"level": "ERROR"},
    },
}
