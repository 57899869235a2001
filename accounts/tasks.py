from accounts import moving, outbox, presence
from accounts.alerts import devices, sending
from core import task_queue


@task_queue.periodic(seconds=5, queue=task_queue.MAIL)
def send_mail() -> None:
    outbox.send_due()


@task_queue.periodic(seconds=2, queue=task_queue.ALERTS)
def send_alerts() -> None:
    sending.send_due()


@task_queue.periodic(seconds=3600)
def prune() -> None:
    presence.prune()
    devices.prune()
    moving.prune()
