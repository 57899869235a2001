"""The Celery app. Computers' turns use the queue `turns`; slow work uses `slow`."""

from celery import Celery

app = Celery("ludo_site")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()
