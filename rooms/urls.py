from django.urls import include, path

from chat.api import message_view, messages_view
from rooms import api
from rooms.views import changes, pages

room_pages = [
    path("", pages.room, name="room"),
    path("members/", pages.members, name="room_members"),
    path("members/<int:membership_id>/", pages.member, name="room_member"),
    path("members/<int:membership_id>/remove/", changes.remove, name="room_remove"),
    path("members/<int:membership_id>/allow/", changes.allow_back, name="room_allow"),
    path("members/<int:membership_id>/hand-over/", changes.hand_over, name="room_hand_over"),
    path("join/", changes.join, name="room_join"),
    path("your-name/", changes.change_own_name, name="room_own_name"),
    path("leave/", changes.leave, name="room_leave"),
    path("call/", changes.call, name="room_call"),
    path("name/", changes.rename, name="room_rename"),
    path("link/", changes.replace_link, name="room_link"),
    path("delete/", changes.delete, name="room_delete"),
]
room_calls = [
    path("", api.room),
    path("join/", api.join),
    path("leave/", api.leave),
    path("call/", api.call),
    path("messages/", messages_view(api.conversation_of)),
    path("messages/<int:number>/", message_view(api.conversation_of)),
]
urlpatterns = [
    path("rooms/", pages.index, name="rooms"),
    path("rooms/new/", changes.create, name="new_room"),
    path("rooms/<slug:code>/", include(room_pages)),
    path("api/v1/rooms/", api.rooms),
    path("api/v1/rooms/<slug:code>/", include(room_calls)),
]
