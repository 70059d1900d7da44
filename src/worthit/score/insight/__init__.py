"""The questions that follow a ranking: why this score, against whom, since when, and what to fix."""

from worthit.score.insight.breakdown import parts
from worthit.score.insight.complaints import costs, fixes
from worthit.score.insight.discounted import discounts
from worthit.score.insight.head_to_head import chance_ahead, rivals
from worthit.score.insight.history import trend

__all__ = ["chance_ahead", "costs", "discounts", "fixes", "parts", "rivals", "trend"]
