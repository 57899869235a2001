from ludo_site.settings import *  # noqa: F403
from ludo_site.settings import INSTALLED_APPS as SITE_APPS

INSTALLED_APPS = [*SITE_APPS, "floor"]
ROOT_URLCONF = "floor.urls"
