"""What people write to each other, in a room or at a private table."""
