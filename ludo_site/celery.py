"""The Celery app. `core.task_queue` names its queues."""

from celery import Celery, signals

from ludo_site.server import database


def make_app() -> Celery:
    made = Celery("ludo_site", set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.autodiscover_tasks()
    return made


app = make_app()
app.set_default()


@signals.task_prerun.connect
def _refresh_the_connection(**signal: object) -> None:
    database.refresh()


@signals.setup_logging.connect
def _keep_djangos_logging(**signal: object) -> None:
    """Celery leaves logging alone if anything receives this signal."""
