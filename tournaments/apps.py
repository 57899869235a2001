from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from lobby.services.listing import tournaments_wanted
        from tournaments.services import listing

        tournaments_wanted.connect(listing.public)
