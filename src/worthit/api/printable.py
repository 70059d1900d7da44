"""Answers as the Python API gives them: the same plain data, which prints as its command does.

Rich is slow to import, so the drawing is loaded only when one is printed.
"""

from worthit.answer import explanation


class Explanation(explanation.Explanation):
    def __repr__(self) -> str:
        from worthit.show.terminal.why import draw_explanation

        return draw_explanation(self).plain().rstrip()


class Comparison(explanation.Comparison):
    def __repr__(self) -> str:
        from worthit.show.terminal.why import draw_comparison

        return draw_comparison(self).plain().rstrip()


class Evaluation(explanation.Evaluation):
    def __repr__(self) -> str:
        from worthit.show.terminal.table import draw_evaluation

        return draw_evaluation(self).plain().rstrip()
