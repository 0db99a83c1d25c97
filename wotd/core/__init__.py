"""The analysis itself: arrays and dataclasses in and out, with no Django and no Celery."""
