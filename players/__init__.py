"""A player across all the apps: their profile, merging a guest, moderation, export and deletion."""
