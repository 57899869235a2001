from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

KEY_LENGTH = 64


class Conversation(models.Model):
    """A room or a table points at it. Once nothing does, it is pruned."""

    # Names the function that gives its audience. See `chat.audiences`.
    kind = models.CharField(max_length=10)
    last_number = models.PositiveIntegerField(default=0)
    # The count of changes other than a new message. After one, open pages draw their messages again.
    edits = models.PositiveIntegerField(default=0)
    pinned_number = models.PositiveIntegerField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"conversation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("chat", args=[self.pk])


class Message(models.Model):
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="messages", db_index=False)
    # From 1 in each conversation, in the order of their commits.
    number = models.PositiveIntegerField()
    writer = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    # Empty once it is deleted. The row stays, so that a late copy of its request does not bring it back.
    text = models.TextField()
    # Chosen by the sender, to recognise such a copy.
    key = models.CharField(max_length=KEY_LENGTH, null=True)  # noqa: DJ001
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["conversation", "number"], name="one_message_a_number"),
            models.UniqueConstraint(fields=["writer", "conversation", "key"], name="one_message_a_key"),
        ]

    def __str__(self) -> str:
        return f"message {self.number} of conversation {self.conversation_id}"


class Reader(models.Model):
    """How far a person has read. Someone with no row has read nothing."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="readers", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    read_number = models.PositiveIntegerField(default=0)
    is_muted = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["conversation", "user"], name="one_reader_a_person")]

    def __str__(self) -> str:
        return f"user {self.user_id} in conversation {self.conversation_id}"
