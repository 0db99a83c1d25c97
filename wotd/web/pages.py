"""Keeps what anonymous readers are sent until the next publish or edit, and answers If-None-Match."""

from hashlib import blake2b

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, patch_cache_control, patch_vary_headers, set_response_etag

from wotd import __version__
from wotd.models.version import current_mark
from wotd.web.access import View

NEVER = ("/admin/", "/healthz", "/login/", "/logout/", "/account/")
LIFETIME = 3600  # seconds; it only frees the memory of pages whose mark has passed
LARGEST = 300_000  # bytes


def cache_pages(respond: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method not in ("GET", "HEAD") or request.path.startswith(NEVER):
            return respond(request)
        # An editor's pages have edit links, and a token may be repeated in a feed's own address.
        key = None if settings.SESSION_COOKIE_NAME in request.COOKIES or "token" in request.GET else key_of(request)
        response: HttpResponse | None = cache.get(key) if key else None
        if response is None:
            response = respond(request)
            if response.status_code != 200 or response.streaming:
                return response
            set_response_etag(response)
            patch_cache_control(response, no_cache=True)
            patch_vary_headers(response, ["Cookie", "HX-Request"])
            if key and len(response.content) <= LARGEST and "CSRF_COOKIE_NEEDS_UPDATE" not in request.META:
                cache.set(key, response, LIFETIME)
        return get_conditional_response(request, etag=response.get("ETag"), response=response) or response

    return middleware


def key_of(request: HttpRequest) -> str:
    """The mark is read before the page is made, so a page that a publish overtakes is kept under the old one."""
    meta = request.META
    asked = request.scheme, request.path, meta.get("QUERY_STRING"), meta.get("HTTP_HOST"), meta.get("HTTP_HX_REQUEST")
    return blake2b(ascii((__version__, current_mark(), asked)).encode(), digest_size=16).hexdigest()
