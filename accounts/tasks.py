from accounts import outbox, presence
from core import task_queue


@task_queue.periodic(seconds=5, queue=task_queue.MAIL)
def send_mail() -> None:
    outbox.send_due()


@task_queue.periodic(seconds=3600)
def prune_presence() -> None:
    presence.prune()
