from django.urls import path

from chat import views

ACTIONS = ["read", "delete", "pin", "unpin", "mute", "unmute"]

urlpatterns = [
    path("chat/<int:conversation_id>/", views.chat, name="chat"),
    *(path(f"chat/<int:conversation_id>/{action}/", views.change, {"action": action}) for action in ACTIONS),
]
