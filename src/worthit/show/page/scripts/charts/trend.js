// A product's reviews over time. The scale is always that of the `evidence` method.

function drawTrend({ id }, periods) {
  const enough = periods.filter((row) => row.scored).length > 1;
  $("trend").hidden = !enough;
  const labelOfPeriod = (name) => periods.find((row) => row.period === name).label;
  const open = (name) => openQuotes({ product: id, kind: "period", name }, labelOfPeriod(name));
  const choices = periods.map((row) => [row.period, `${row.label}: ${count(row.reviews, "review")}`]);
  const picker = offer(h("select", { "aria-label": "Period" }), choices, periods.at(-1)?.period);
  fill(
    $("trend-note"),
    enough
      ? [picker, button("", "Quotes", () => open(picker.value))]
      : h("span.quiet", "Too few of its reviews have dates, or they span too short a time."),
  );
  if (!enough) return;
  const told = periods.map((row) => `${row.label}: ${row.text}`);
  chart($("trend"), `Opinion over time. ${told.join(", ")}`, (width) => trendFigure(periods, width), open);
}

function trendFigure(periods, width) {
  const scored = periods.filter((row) => row.scored);
  const x = scored.map((row) => row.period);
  const y = (key) => scored.map((row) => row[key] * 100);
  const edge = { x, mode: "lines", line: { width: 0 }, hoverinfo: "skip" };
  const hover = (row) => `<b>${row.label}</b><br>${row.text} · ${count(row.reviews, "review")}`;
  const every = Math.ceil((x.length * 100) / width);
  const ticks = scored.filter((_, place) => place % every === 0);
  const [tickvals, ticktext] = [ticks.map((row) => row.period), ticks.map((row) => row.label.replace(" – ", " –<br>"))];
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
        hovertext: scored.map(hover),
        hoverinfo: "text",
      },
    ],
    layout: {
      hovermode: "x",
      xaxis: { type: "date", showgrid: false, tickvals, ticktext, tickangle: 0 },
      yaxis: { range: [0, 102], dtick: 25 },
    },
  };
}
