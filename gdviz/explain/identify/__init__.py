"""Which program printed these numbers? Start with `report.py`, which draws the conclusions."""

from gdviz.explain.identify.report import Match, Report, check, identify

__all__ = ["Match", "Report", "check", "identify"]
