// The steps that add up to a product's score.

function waterfall({ id }, steps) {
  if (!steps.length) return null;
  const ends = steps.flatMap((step) => [step.start, step.end]);
  const at = linear(Math.min(...ends), Math.max(...ends));
  const row = ({ label, feature, start, end, text, total }) =>
    h(
      `li.${total ? "total" : end < start ? "bad" : "good"}`,
      h("span", capital(label)),
      h("span.track", h("i", { style: `--from:${at(Math.min(start, end))};--to:${at(Math.max(start, end))}` })),
      cited(text, feature ? onFeature(id, feature) : everything(id)),
    );
  return h("ul.waterfall", steps.map(row));
}
