from daily.admin import leagues, results

__all__ = ["leagues", "results"]
