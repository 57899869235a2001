"""What a league's pages and downloads show."""
