from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts.models import User


class Command(changepassword.Command):
    """Django's command, which also takes a name in any letter case, and says what became of the tokens."""

    def handle(self, *args: Any, **options: Any) -> str:
        if user := User.objects.named(options["username"] or ""):
            options["username"] = user.username
        return f"{super().handle(*args, **options)}. Any API tokens that they had are revoked."
