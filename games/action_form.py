from django import forms

from games.engine.state import Dice


class ActionForm(forms.Form):
    """What the board sends with any action."""

    version = forms.IntegerField(min_value=0, max_value=10**9)
    # A button has one value, so `3:0` is the 3 played with token 0.
    token = forms.RegexField(r"^([1-6]:)?[0-9]\Z", required=False)
    # The die to play. On one device the browser rolls, and this is also its roll: `6`, or `6,3`.
    die = forms.RegexField(r"^[1-6](,[1-6])?\Z", required=False)
    # How long the token has yet to walk on the player's board. A bad value does not stop the move.
    lands_in_ms = forms.FloatField(required=False, min_value=0)
    auto_roll = forms.BooleanField(required=False)
    auto_move = forms.BooleanField(required=False)
    # Whether Auto-roll asked for this roll.
    automatic = forms.BooleanField(required=False)

    @property
    def faces(self) -> Dice | None:
        sent = self.cleaned_data.get("die")
        return tuple(map(int, sent.split(","))) if sent else None

    @property
    def move(self) -> tuple[int | None, int | None]:
        """The die and the token, where they were given."""
        die, _colon, token = self.cleaned_data.get("token", "").rpartition(":")
        faces = (int(die),) if die else self.faces
        return faces[0] if faces else None, int(token) if token else None
