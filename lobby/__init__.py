"""How people find each other: the queue, invitations, rematches and ratings."""
