"""Django's settings. What an operator may change is an environment variable, listed in docs/configuration.md."""

import os
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import django_stubs_ext

from pacts_web import backends
from pacts_web.environment import hosts_in, inbox_url, listed, prepare_home, public_url, whole_number, yes_or_no
from pacts_web.signin import environment as signin
from projects.keys.key_file import new_key, read_keys

django_stubs_ext.monkeypatch()

PACTS_HOME = prepare_home()
PACTS_SKILLS_DIR = Path(os.environ.get("PACTS_SKILLS_DIR") or PACTS_HOME / "skills").expanduser().absolute()
PACTS_WORKERS = whole_number("PACTS_WORKERS", 2)
PACTS_LIVE_BROWSERS = whole_number("PACTS_LIVE_BROWSERS", 2)
PACTS_LIVE_IDLE_SECONDS = whole_number("PACTS_LIVE_IDLE_SECONDS", 600)
PACTS_API_RATE = whole_number("PACTS_API_RATE", 3000)
PACTS_API_FAILURE_RATE = whole_number("PACTS_API_FAILURE_RATE", 60)
PACTS_BACKUPS = whole_number("PACTS_BACKUPS", 5)
PACTS_BACKUP_DIR = Path(os.environ.get("PACTS_BACKUP_DIR") or PACTS_HOME / "backups").expanduser().resolve()
# A bucket may be far larger than any worker's disk, and has versioning of its own.
PACTS_BACKUP_ARTIFACTS = yes_or_no("PACTS_BACKUP_ARTIFACTS", default=not os.environ.get("PACTS_STORAGE_URL"))

# A wheel carries templates and static files inside this package; a clone has them beside it.
_PACKAGE = Path(__file__).parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
# The API's docs need only ninja's files. As an installed app, every command would have to import it.
_NINJA = Path(getattr(find_spec("ninja"), "origin", "")).parent

PACTS_KEY_FILE = None if os.environ.get("PACTS_SECRET_KEY") else PACTS_HOME / "secret.key"
if PACTS_KEY_FILE:
    # `projects.encryption` writes a new key to the file, once it has seen that the database needs no other.
    SECRET_KEY, *SECRET_KEY_FALLBACKS = read_keys(PACTS_KEY_FILE) or [new_key()]
else:
    SECRET_KEY, SECRET_KEY_FALLBACKS = os.environ["PACTS_SECRET_KEY"], listed("PACTS_OLD_SECRET_KEYS")
DEBUG = False
ALLOWED_HOSTS = listed("PACTS_ALLOWED_HOSTS", "localhost,127.0.0.1,[::1]")
CSRF_TRUSTED_ORIGINS = listed("PACTS_TRUSTED_ORIGINS")

PACTS_PUBLIC_URL = public_url()
_scheme, _, _public_host = PACTS_PUBLIC_URL.partition("://")
if PACTS_PUBLIC_URL:
    ALLOWED_HOSTS.append(re.sub(r":\d+$", "", _public_host))
    CSRF_TRUSTED_ORIGINS.append(PACTS_PUBLIC_URL)
if _scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_SSL_HOST = _public_host
    SECURE_REDIRECT_EXEMPT = [r"^api/health$"]
    SECURE_HSTS_SECONDS = 365 * 86_400
    # The browsers' preload list takes only whole domains, for good. That is for the domain's owner to ask.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

PACTS_REFUSED_HOSTS, PACTS_EXEMPT_HOSTS = hosts_in("PACTS_REFUSED_HOSTS"), hosts_in("PACTS_EXEMPT_HOSTS")
PACTS_INBOX = inbox_url()

INSTALLED_APPS = [
    "pacts_web",
    "operations",
    "insights",
    "execution",
    "healing",
    "bdd",
    "components",
    "recordings",
    "agents",
    "projects",
    "pacts_web.admin_site.Config",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth.account",
    "allauth.socialaccount",
    "django_htmx",
    "django_q",
]

MIDDLEWARE = [
    "pacts_web.middleware.ContentSecurityPolicy",
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "pacts_web.middleware.HostCheck",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "projects.web.submissions.SubmitOnce",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

ROOT_URLCONF = "pacts_web.urls"
ASGI_APPLICATION = "pacts_web.asgi.application"

TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates", _NINJA / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "pacts_web.context_processors.frame",
            ],
        },
    }
]

DATABASES = {"default": backends.database(os.environ.get("DATABASE_URL", ""), PACTS_HOME)}
REDIS_URL = backends.redis_url(os.environ.get("REDIS_URL", ""))
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A django-q2 task is only a ticket that sends a worker to our own registry, so a repeated one is harmless.
Q_CLUSTER = {
    "name": "pacts",
    "orm": "default",
    "poll": 0.2,
    "timeout": 7 * 86_400,
    "retry": 8 * 86_400,
    "save_limit": -1,
    "scheduler": False,
    "log_level": "WARNING",
}

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "login"
# Cookies ignore ports, so with Django's default names an application under test on this host would sign people out.
# The prefix keeps one on a sibling domain from setting them.
_prefix = "__Host-" if _scheme == "https" else ""
SESSION_COOKIE_NAME = f"{_prefix}pacts_session"
CSRF_COOKIE_NAME = f"{_prefix}pacts_csrf"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
PACTS_PASSWORD_LOGIN = signin.allows_passwords()
SOCIALACCOUNT_ADAPTER = "pacts_web.signin.oidc.Adapter"
if SOCIALACCOUNT_PROVIDERS := signin.oidc_providers():
    # It has no tables, and is slow to import.
    INSTALLED_APPS.append("allauth.socialaccount.providers.openid_connect")

EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD, EMAIL_USE_TLS, EMAIL_USE_SSL = signin.mail_server()
DEFAULT_FROM_EMAIL = os.environ.get("PACTS_EMAIL_FROM", "")
EMAIL_TIMEOUT = 10

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static", _NINJA / "static"]
SERVESTATIC_USE_FINDERS = True
MEDIA_ROOT = PACTS_HOME / "artifacts"
STORAGES = {
    "default": backends.storage(os.environ.get("PACTS_STORAGE_URL", "")),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
DATA_UPLOAD_MAX_NUMBER_FILES = 500

USE_I18N = False
TIME_ZONE = os.environ.get("PACTS_TIME_ZONE", "UTC")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain"},
        "nowhere": {"class": "logging.NullHandler"},
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},
        # These two quote the addresses of channels, which hold secrets.
        "apprise": {"handlers": ["nowhere"], "propagate": False},
        "urllib3": {"handlers": ["nowhere"], "propagate": False},
    },
}
