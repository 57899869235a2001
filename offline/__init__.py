"""Play with no signal: the download, the program that it runs, and the records that come back."""
