// A product's reviews over time. The scale is always that of the `evidence` method.

function drawTrend({ id }, periods) {
  const enough = periods.length > 1;
  $("trend").hidden = !enough;
  const open = (name) => openQuotes({ product: id, kind: "period", name });
  const choices = periods.map((row) => [row.period, `${month(row.period)}: ${count(row.reviews, "review")}`]);
  const picker = offer(h("select", { "aria-label": "Period" }), choices, periods.at(-1)?.period);
  fill(
    $("trend-note"),
    enough
      ? [picker, button("", "Quotes", () => open(picker.value))]
      : h("span.quiet", "Its reviews have no dates, or span too short a time."),
  );
  if (!enough) return;
  const told = periods.map((row) => `${month(row.period)}: ${points(row.score, OUT_OF_100)}`);
  chart($("trend"), `Opinion over time. ${told.join(", ")}`, (width) => trendFigure(periods, width), open);
}

function trendFigure(periods, width) {
  const x = periods.map((row) => row.period);
  const y = (key) => periods.map((row) => row[key] * 100);
  const edge = { x, mode: "lines", line: { width: 0 }, hoverinfo: "skip" };
  const hover = (row) =>
    `<b>From ${month(row.period)}</b><br>${points(row.score, OUT_OF_100)} (${range(row, OUT_OF_100)}) · ${count(row.reviews, "review")}`;
  const every = Math.ceil((x.length * 100) / width);
  const ticks = x.filter((_, place) => place % every === 0);
  return {
    data: [
      { ...edge, y: y("low") },
      { ...edge, y: y("high"), fill: "tonexty", fillcolor: `${colour("good-fill")}30` },
      {
        x,
        y: y("score"),
        mode: "lines+markers",
        line: { color: colour("good"), width: 2 },
        marker: { size: 7 },
        customdata: x,
        hovertext: periods.map(hover),
        hoverinfo: "text",
      },
    ],
    layout: {
      hovermode: "x",
      xaxis: { type: "date", showgrid: false, tickvals: ticks, ticktext: ticks.map(month), tickangle: 0 },
      yaxis: { range: [0, 102], dtick: 25 },
    },
  };
}
