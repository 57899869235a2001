from django import forms


class ActionForm(forms.Form):
    """What the board sends with any action."""

    version = forms.IntegerField(min_value=0, max_value=10**9)
    token = forms.IntegerField(required=False)
    # On one device, the browser rolls.
    die = forms.IntegerField(required=False, min_value=1, max_value=6)
    # How long the token has yet to walk on the player's board. A bad value does not stop the move.
    lands_in_ms = forms.FloatField(required=False, min_value=0)
    auto_roll = forms.BooleanField(required=False)
    auto_move = forms.BooleanField(required=False)
    # Whether Auto-roll asked for this roll.
    automatic = forms.BooleanField(required=False)
