"""Answers as the Python API gives them: the same plain data, which prints as its command does.

Rich is slow to import, so the drawing is loaded only when one is printed.
"""

from worthit.answer import comparison, evaluation, need
from worthit.answer.explanation import explain
from worthit.answer.findings import findings


class Explanation(explain.Explanation):
    def __repr__(self) -> str:
        from worthit.show.terminal.explanation import draw_explanation

        return draw_explanation(self).plain().rstrip()


class Findings(findings.Findings):
    def __repr__(self) -> str:
        from worthit.show.terminal.findings import draw_findings

        return draw_findings(self).plain().rstrip()


class Comparison(comparison.Comparison):
    def __repr__(self) -> str:
        from worthit.show.terminal.comparison import draw_comparison

        return draw_comparison(self).plain().rstrip()


class Need(need.Need):
    def __repr__(self) -> str:
        from worthit.show.terminal.need import draw_need

        return draw_need(self).plain().rstrip()


class Evaluation(evaluation.Evaluation):
    def __repr__(self) -> str:
        from worthit.show.terminal.evaluation import draw_evaluation

        return draw_evaluation(self).plain().rstrip()
