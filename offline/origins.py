from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from games.origins import LOCAL, register

FROM_A_RECORD = register(replace(LOCAL, key="record", name=_("From a record")))
