"""Alerts, by Web Push or by mail. Other apps call `queueing`, and the worker calls `sending`."""
