"""Settings, all from the environment; docs/settings.md describes them."""

from pathlib import Path

import environ
from django.core.management.utils import get_random_secret_key

from wotd.home import home

env = environ.Env()
PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent  # a wheel has them inside the package

WOTD_HOME = home()
WOTD_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
WOTD_LANGUAGE = env.str("WOTD_LANGUAGE", "en")
WOTD_REQUIRE_LOGIN = env.bool("WOTD_REQUIRE_LOGIN", False)

WOTD_REFERENCE_DAYS = env.int("WOTD_REFERENCE_DAYS", 28)
WOTD_WORDS = env.int("WOTD_WORDS", 30)
WOTD_CATEGORY_WORDS = env.int("WOTD_CATEGORY_WORDS", 40)
WOTD_WORD_METHOD = env.str("WOTD_WORD_METHOD", "news")
WOTD_MIN_DOCUMENTS = env.int("WOTD_MIN_DOCUMENTS", 2)
WOTD_MIN_SOURCES = env.int("WOTD_MIN_SOURCES", 2)
WOTD_MIN_LOG_LIKELIHOOD = env.float("WOTD_MIN_LOG_LIKELIHOOD", 0.0)
WOTD_MIN_EFFECT = env.float("WOTD_MIN_EFFECT", 1.0)
WOTD_CATEGORY_METHOD = env.str("WOTD_CATEGORY_METHOD", "starter")
WOTD_STORY_MEASURE = env.str("WOTD_STORY_MEASURE", "cosine")
WOTD_PROFILE_METHOD = env.str("WOTD_PROFILE_METHOD", "")

WOTD_REFRESH_MINUTES = env.int("WOTD_REFRESH_MINUTES", 180)
WOTD_POLL_MINUTES = env.int("WOTD_POLL_MINUTES", 30)
WOTD_ALLOW_PRIVATE_FEEDS = env.bool("WOTD_ALLOW_PRIVATE_FEEDS", False)
WOTD_RETENTION_DAYS = env.int("WOTD_RETENTION_DAYS", 0)


def stored_secret() -> str:
    path = WOTD_HOME / "secret-key"
    if not path.exists():
        path.touch(mode=0o600)
        path.write_text(get_random_secret_key())
    return path.read_text()


SECRET_KEY = env.str("WOTD_SECRET_KEY", "") or stored_secret()
DEBUG = env.bool("WOTD_DEBUG", False)
ALLOWED_HOSTS = env.list("WOTD_ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])

CELERY_BROKER_URL = env.str("CELERY_BROKER_URL", "")
SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": WOTD_HOME / "wotd.sqlite3",
    "OPTIONS": {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 120,
    },
}
DATABASES = {"default": env.db() if env.str("DATABASE_URL", "") else SQLITE}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "wotd",
    "profiles",
    "django.contrib.admin.apps.SimpleAdminConfig",  # the URLs discover the admin, so commands start without it
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "wotd.urls"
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
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

TIME_ZONE = env.str("WOTD_TIME_ZONE", "UTC")
USE_I18N = False
