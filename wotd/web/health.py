"""/healthz, for load balancers and monitors."""

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from wotd.jobs.health import schedule_is_kept


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """200 while readers can be served, which needs only the database."""
    try:
        return JsonResponse({"status": "ok", "schedule": "ok" if schedule_is_kept() else "late"})
    except Error:
        return JsonResponse({"status": "no database"}, status=503)
