"""The site's settings, in a scratch data folder that the tests share with the servers they start."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="ludo-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["LUDO_DATA_DIR"] = _folder
# A developer's shell may point at real services, which the tests must leave alone.
for _name in ("REDIS_URL", "EMAIL_URL", "LUDO_SITE_URL", "LUDO_PROXY_COUNT", "WEB_CONCURRENCY"):
    os.environ.pop(_name, None)
# Without bytecode, each process that a test starts would spend seconds compiling Django.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Playwright keeps an event loop running in the tests' thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from ludo_site.settings import *  # noqa: E402, F403
from ludo_site.settings import DATABASES, STATIC_ROOT, STORAGES  # noqa: E402

LUDO_SENDS_MAIL = True
STATIC_ROOT.mkdir()
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}
