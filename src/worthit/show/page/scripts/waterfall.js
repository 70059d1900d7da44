// The steps from the category's average to a product's score.

const STEPS = 7; // features that get a bar of their own

function drawWaterfall({ id, score }, parts) {
  $("waterfall").parentElement.hidden = !parts.length;
  if (!parts.length) return;
  const { factor, decimals } = page.data.scale;
  const bars = waterfallBars(parts, score);
  // Rounding the running total, and not each step, keeps the printed steps adding up.
  const places = Math.max(decimals, 1);
  const shown = (value) => +(value * factor).toFixed(places);
  for (const bar of bars) {
    const step = shown(bar.to) - shown(bar.from);
    bar.text = bar.total ? shown(bar.to).toFixed(places) : `${step < 0 ? "−" : "+"}${Math.abs(step).toFixed(places)}`;
  }
  const steps = bars.filter((bar) => bar.total || shown(bar.to) !== shown(bar.from));
  $("waterfall").style.height = `${steps.length * 34 + 40}px`;
  const open = (place) => openQuotes(steps[place].feature ? onFeature(id, steps[place].feature) : everything(id));
  chart(
    $("waterfall"),
    steps.map((bar) => `${bar.label} ${bar.text}`).join(", "),
    waterfallFigure(steps, factor),
    open,
  );
}

function waterfallBars([start, ...parts], score) {
  const features = sorted(
    parts.filter((part) => part.feature),
    (part) => Math.abs(part.amount),
    true,
  );
  const rest = features.splice(STEPS).reduce((sum, part) => sum + part.amount, 0);
  const steps = [
    ...sorted(features, (part) => part.amount, true),
    { label: "Other features", amount: rest },
    ...parts.filter((part) => !part.feature),
  ];
  let total = start.amount;
  return [
    { label: start.label, from: total, to: total, total: true },
    ...steps.map((step) => ({ ...step, from: total, to: (total += step.amount) })),
    { label: "Score", from: score, to: score, total: true },
  ];
}

const waterfallFigure = (bars, factor) => (width) => {
  const ends = bars.flatMap((bar) => [bar.from * factor, bar.to * factor]);
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const room = (most - least || 1) * (width < 420 ? 0.42 : 0.24);
  const rows = bars.map((_, place) => place);
  const wrapped = ({ label, total }) => {
    const lines = capital(cut(label, 42))
      .match(/\S.{0,20}(?=\s|$)|\S{1,21}/g)
      .map(plain)
      .join("<br>");
    return total ? `<b>${lines}</b>` : lines;
  };
  const ink = (bar) => colour(bar.total ? "ink" : bar.to < bar.from ? "bad" : "good");
  const link = (bar, place) => ({
    type: "line",
    layer: "below",
    x0: bar.to * factor,
    x1: bar.to * factor,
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
        base: bars.map((bar) => bar.from * factor),
        x: bars.map((bar) => (bar.to - bar.from) * factor),
        width: 0.56,
        marker: { color: bars.map((bar) => colour(bar.to < bar.from ? "bad-fill" : "good-fill")) },
        hoverinfo: "skip",
      },
      {
        mode: "markers+text",
        y: rows,
        x: bars.map((bar) => Math.max(bar.from, bar.to) * factor),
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
