// A product's reviews over time. The scale is always that of the `evidence` method.

const TREND_MARGIN = 0.1; // of the width, at each end

function trendChart({ id }, periods) {
  const scored = periods.filter((row) => row.scored);
  if (scored.length < 2) return null;
  const inTime = linear(Date.parse(scored[0].period), Date.parse(scored.at(-1).period));
  const x = ({ period }) => TREND_MARGIN + (1 - 2 * TREND_MARGIN) * inTime(Date.parse(period));
  const line = (key) => scored.map((row) => [x(row), row[key]]);
  const dot = (row) => {
    const open = () => openQuotes({ product: id, kind: "period", name: row.period, period: row.label });
    return point(".best", [x(row), row.score], 9, `${row.label}: ${row.text}\n${count(row.reviews, "review")}`, open, {
      "data-key": row.period,
    });
  };
  const nearMiddle = scored.find((row) => Math.abs(x(row) - 0.5) < TREND_MARGIN);
  return plot(
    "Opinion over time",
    nodes([scored[0], nearMiddle, scored.at(-1)]).map((row) => [x(row), row.label]),
    [0, 25, 50, 75, 100].map((score) => [score / 100, String(score)]),
    path("area", [...line("low"), ...line("high").reverse()]),
    path("", line("score")),
    scored.map(dot),
  );
}
