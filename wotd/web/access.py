"""WOTD_REQUIRE_LOGIN: every address needs an account, or its token."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.cache import never_cache

View = Callable[[HttpRequest], HttpResponse]
OPEN = ("/healthz", "/login/", "/admin/login/")


def token_of(user: User) -> str:
    """It lets its holder read, and no more. Like a session, it ends when the password changes."""
    return f"{user.pk}-{salted_hmac(__name__, f'{user.pk} {user.password}', algorithm='sha256').hexdigest()[:40]}"


def has_token(request: HttpRequest) -> bool:
    scheme, _, bearer = request.headers.get("Authorization", "").partition(" ")
    token = bearer.strip() if scheme.lower() == "bearer" else request.GET.get("token", "")
    number = token.partition("-")[0]
    user = (
        User.objects.filter(pk=int(number), is_active=True).first() if number.isdecimal() and len(number) < 10 else None
    )
    return user is not None and constant_time_compare(token, token_of(user))


def require_login(respond: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not settings.WOTD_REQUIRE_LOGIN or request.path in OPEN:
            return respond(request)
        response = respond(request) if request.user.is_authenticated or has_token(request) else refusal(request)
        patch_cache_control(response, private=True)  # or a proxy might hand it to anyone
        return response

    return middleware


def refusal(request: HttpRequest) -> HttpResponse:
    """A browser is sent to the login page; a program or a feed reader is told what it needs."""
    if "text/html" in request.headers.get("Accept", ""):
        return redirect_to_login(request.get_full_path())
    detail = "This site is private. Send the token from /account/ as `Authorization: Bearer TOKEN` or `?token=TOKEN`."
    return JsonResponse({"detail": detail}, status=401, headers={"WWW-Authenticate": "Bearer"})


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    return render(
        request, "registration/account.html", {"token": settings.WOTD_REQUIRE_LOGIN and token_of(request.user)}
    )
