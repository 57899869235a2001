from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from accounts import passwords
from accounts.models import User
from ludo_site.server import addresses


class Command(BaseCommand):
    help = "Print a link with which a player chooses a new password. It works once, for three hours."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the name of the account")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        if "@" in name:
            raise CommandError("Give the account's name. Anyone can put any email on an account.")
        user = next(iter(User.objects.with_login(name)), None)
        if user is None:
            raise CommandError(f"No account is named {name!r}.")
        if user.is_guest:
            raise CommandError(f"{user} is a guest, and so has no password.")
        if not user.is_active:
            raise CommandError(f"{user} is suspended. Lift the suspension first.")
        self.stdout.write((settings.LUDO_SITE_URL or _listening_at()) + passwords.reset_path(user))
        note = (
            f"Whoever opens this within three hours can take the account {user}. Give it only to its owner."
        )
        self.stderr.write(note, style_func=str)


def _listening_at() -> str:
    host = settings.HOST
    if host in addresses.EVERYWHERE:
        host = next(iter(addresses.on_the_network()), "127.0.0.1")
    return f"http://{addresses.in_url(host)}:{settings.PORT}"
