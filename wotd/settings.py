"""Settings, all from the environment; docs/settings.md describes them."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from profiles.core.choices import DEFAULT_METHOD, METHODS
from wotd import environment as env

PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent  # a wheel has them inside the package

WOTD_HOME = env.home()
WOTD_LANGUAGE = env.read("WOTD_LANGUAGE", "en", str.lower, "a two-letter code such as en", lambda code: len(code) == 2)
TIME_ZONE = env.zone("WOTD_TIME_ZONE")

# Analysis. The methods are named here again, because their own modules take long to import.
WOTD_REFERENCE_DAYS = env.whole("WOTD_REFERENCE_DAYS", 28, most=366)
WOTD_WORDS = env.whole("WOTD_WORDS", 30)
WOTD_CATEGORY_WORDS = env.whole("WOTD_CATEGORY_WORDS", 40)
WOTD_WORD_METHOD = env.choice("WOTD_WORD_METHOD", "news", "report")
WOTD_MIN_DOCUMENTS = env.whole("WOTD_MIN_DOCUMENTS", 2)
WOTD_MIN_SOURCES = env.whole("WOTD_MIN_SOURCES", 2)
WOTD_MIN_LOG_LIKELIHOOD = env.number("WOTD_MIN_LOG_LIKELIHOOD", 0.0)
WOTD_MIN_EFFECT = env.number("WOTD_MIN_EFFECT", 1.0)
WOTD_CATEGORY_METHOD = env.choice("WOTD_CATEGORY_METHOD", "starter", "bayes")
WOTD_STORY_MEASURE = env.choice(
    "WOTD_STORY_MEASURE", "cosine", "jaccard", "chi-squared", "canberra", "chord", "euclidean", "centroid"
)
WOTD_PROFILE_METHOD = env.choice("WOTD_PROFILE_METHOD", DEFAULT_METHOD, *METHODS)

# Feeds and the schedule
WOTD_REFRESH_MINUTES = env.whole("WOTD_REFRESH_MINUTES", 180, most=1440)
WOTD_POLL_MINUTES = env.whole("WOTD_POLL_MINUTES", 30, most=1440)
WOTD_ALLOW_PRIVATE_FEEDS = env.switch("WOTD_ALLOW_PRIVATE_FEEDS")
WOTD_RETENTION_DAYS = env.whole("WOTD_RETENTION_DAYS", 0, least=0, most=36_500)

# Services
DATABASE_URL = env.address(
    "DATABASE_URL", "postgres://user:password@host/name", "postgres", "postgresql", valid=lambda url: url.path[1:]
)
SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": WOTD_HOME / "wotd.sqlite3",
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA journal_size_limit=67108864",
        "transaction_mode": "IMMEDIATE",
        "timeout": 120,
    },
}
DATABASES = {"default": env.postgresql(DATABASE_URL) if DATABASE_URL else SQLITE}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CELERY_BROKER_URL = env.address("CELERY_BROKER_URL", "redis://host:6379/0", "redis", "rediss")
WOTD_TASK_MINUTES = env.whole("WOTD_TASK_MINUTES", 60)
CACHE: dict[str, Any] = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 1000}}
if CELERY_BROKER_URL:
    CACHE = {
        "BACKEND": "wotd.web.cache.OptionalRedisCache",
        "LOCATION": CELERY_BROKER_URL,
        "KEY_PREFIX": "wotd",
        "OPTIONS": {"socket_connect_timeout": 0.5, "socket_timeout": 0.5},
    }
CACHES = {"default": CACHE}

# Security
SECRET_KEY = env.text("WOTD_SECRET_KEY") or env.stored_secret(WOTD_HOME / "secret-key")
DEBUG = env.switch("WOTD_DEBUG")
WOTD_REQUIRE_LOGIN = env.switch("WOTD_REQUIRE_LOGIN")
WOTD_URL = env.address(
    "WOTD_URL", "https://news.example.org", "http", "https", valid=lambda url: url.hostname and url.path in ("", "/")
).rstrip("/")
WOTD_TRUSTED_PROXY = env.text("WOTD_TRUSTED_PROXY", "127.0.0.1" if WOTD_URL else "")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.text("WOTD_ALLOWED_HOSTS").replace(",", " ").split()]
if WOTD_URL:
    ALLOWED_HOSTS.append(str(urlsplit(WOTD_URL).hostname))
    CSRF_TRUSTED_ORIGINS = [WOTD_URL]
if WOTD_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = env.whole("WOTD_HSTS_SECONDS", 3600, least=0, most=10**8)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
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
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = 0.25  # hours
AXES_LOCKOUT_PARAMETERS = ["ip_address"]  # not the name, or a stranger could lock an editor out
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_COOLOFF_MESSAGE = "Too many failed logins. Try again in 15 minutes."
AXES_SENSITIVE_PARAMETERS = ["username"]  # people type passwords there; the address is logged
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = AXES_VERBOSE = False

# The site
INSTALLED_APPS = [
    "wotd",
    "profiles",
    "wotd.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django_htmx",
    "axes",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "wotd.web.access.require_login",  # before anything that answers from a cache
    "wotd.web.pages.cache_pages",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "wotd.urls"
WSGI_APPLICATION = "wotd.wsgi.application"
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
    {  # for the readers' pages, which it renders faster
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates" / "site"],
        "APP_DIRS": True,
        "OPTIONS": {
            "environment": "wotd.views.templating.environment",
            "context_processors": ["django.contrib.auth.context_processors.auth", "profiles.views.for_templates"],
        },
    },
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
USE_I18N = False

WOTD_LOG_LEVEL = env.choice("WOTD_LOG_LEVEL", "info", "debug", "warning", "error").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s[%(process)d] %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "celery": {"level": "INFO" if WOTD_LOG_LEVEL == "DEBUG" else "WARNING"},  # two lines for each task
        "django.request": {"level": "ERROR"},  # a 404 is no event
        "waitress.queue": {"level": "ERROR"},  # nor is a reader who waits for a thread
    },
}
