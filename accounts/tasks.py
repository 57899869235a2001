from django.utils import timezone

from accounts import outbox, presence
from accounts.models import Alert
from core import task_queue


@task_queue.periodic(seconds=5, queue=task_queue.MAIL)
def send_mail() -> None:
    outbox.send_due()


@task_queue.periodic(seconds=2, queue=task_queue.ALERTS)
def send_alerts() -> None:
    Alert.objects.filter(expires_at__lte=timezone.now()).delete()


@task_queue.periodic(seconds=3600)
def prune_presence() -> None:
    presence.prune()
