"""What every app needs and none owns: refusals, rate limits, queueing a task."""
