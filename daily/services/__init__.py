"""Every read and write of the daily, beneath its pages, API, tasks and admin."""
