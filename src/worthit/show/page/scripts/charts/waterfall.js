// The steps that add up to a product's score.

function drawWaterfall({ id }, steps) {
  $("waterfall").parentElement.hidden = !steps.length;
  if (!steps.length) return;
  $("steps-note").hidden = !steps.some((step) => step.feature);
  $("waterfall").style.height = `${steps.length * 34 + 40}px`;
  const open = (place) => openQuotes(steps[place].feature ? onFeature(id, steps[place].feature) : everything(id));
  chart($("waterfall"), steps.map((step) => `${step.label} ${step.text}`).join(", "), waterfallFigure(steps), open);
}

const waterfallFigure = (bars) => (width) => {
  const ends = bars.flatMap((bar) => [bar.start, bar.end]);
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const room = (most - least || 1) * (width < 420 ? 0.42 : 0.24);
  const rows = bars.map((_, place) => place);
  const wrapped = ({ label, total }) => {
    const lines = capital(cut(label, 46))
      .match(/\S.{0,20}(?=\s|$)|\S{1,21}/g)
      .map(plain)
      .join("<br>");
    return total ? `<b>${lines}</b>` : lines;
  };
  const ink = (bar) => colour(bar.total ? "ink" : bar.end < bar.start ? "bad" : "good");
  const link = (bar, place) => ({
    type: "line",
    layer: "below",
    x0: bar.end,
    x1: bar.end,
    y0: place,
    y1: place + 1,
    line: { color: colour("line"), width: 1 },
  });
  return {
    data: [
      {
        type: "bar",
        orientation: "h",
        y: rows,
        base: bars.map((bar) => bar.start),
        x: bars.map((bar) => bar.end - bar.start),
        width: 0.56,
        marker: { color: bars.map((bar) => colour(bar.end < bar.start ? "bad-fill" : "good-fill")) },
        hoverinfo: "skip",
      },
      {
        mode: "markers+text",
        y: rows,
        x: bars.map((bar) => Math.max(bar.start, bar.end)),
        text: bars.map((bar) => (bar.total ? ` <b>${bar.text}</b>` : bar.text)),
        textposition: "middle right",
        textfont: { color: bars.map(ink) },
        marker: {
          size: bars.map((bar) => (bar.total ? 12 : 4)),
          opacity: bars.map((bar) => (bar.total ? 1 : 0)),
          color: colour("ink"),
          line: { width: 0 },
        },
        customdata: rows,
        hoverinfo: "none",
      },
    ],
    layout: {
      hovermode: "y",
      margin: { l: 4, r: 4, t: 0, b: 4 },
      shapes: bars.slice(0, -1).map(link),
      xaxis: { range: [least - room / 5, most + room], nticks: 5 },
      yaxis: {
        range: [bars.length - 0.5, -0.5],
        tickvals: rows,
        ticktext: bars.map(wrapped),
        showgrid: false,
        tickfont: { size: 12, color: colour("ink") },
      },
    },
  };
};
