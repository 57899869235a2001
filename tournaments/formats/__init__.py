"""Who meets whom, and who ranks where: plain functions, with no Django. docs/tournaments.md has the rules."""
