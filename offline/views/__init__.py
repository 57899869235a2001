"""The pages of offline play, and what their scripts ask for."""
