from django.urls import path

from skill import api, views

urlpatterns = [
    path("ratings/bots/", views.bots, name="bot_ratings"),
    path("api/v1/skill/", api.skill),
    path("api/v1/skill/bots/", api.bots),
]
