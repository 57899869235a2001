"""What the pages of the daily show, worked out for one viewer."""
