"""A player across all the apps: their profile, merging, moderation and personal data."""
