from django.db import models


class Row(models.Model):
    owner_id = models.BigIntegerField(primary_key=True)
    version = models.IntegerField(default=0)
    tokens = models.JSONField()

    objects: models.Manager["Row"] = models.Manager()

    def __str__(self) -> str:
        return f"row of {self.owner_id}"


class Entry(models.Model):
    row = models.ForeignKey(Row, models.CASCADE)
    version = models.IntegerField()

    objects: models.Manager["Entry"] = models.Manager()

    def __str__(self) -> str:
        return f"entry {self.version}"
