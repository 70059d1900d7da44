// The page as a whole. `source` is where details, verdicts, quotes and Plotly come from: the file itself, or the app's server.

const page = { source: null, data: null, chosen: null, pair: [] };

const labelOf = (id) => page.products.get(id)?.label ?? page.data.others.find((other) => other.id === id)?.label ?? id;

/** A product's figures for the feature in this place. */
const cellOf = ({ features }, at) => Object.fromEntries(Object.entries(features).map(([key, list]) => [key, list[at]]));

/** A section with nothing to show leaves the page and its menu. */
function reveal(id, shown) {
  $(id).hidden = document.querySelector(`nav [href="#${id}"]`).hidden = !shown;
}

function drawPage(data) {
  const { products } = data;
  products.forEach((product, row) => (product.row = row));
  const scored = products.filter((product) => product.scored);
  const ends = scored.flatMap((product) => [product.low, product.score, product.high]).filter((end) => end != null);
  const byId = new Map(products.map((product) => [product.id, product]));
  Object.assign(page, {
    data,
    products: byId,
    leaders: [...data.picks.map((pick) => byId.get(pick.product)), ...products.slice(0, 2)],
    span: [Math.min(...ends, data.average), Math.max(...ends, data.average)],
    choices: sorted(products, (product) => product.label).map(({ id, label }) => [id, label]),
  });
  $("guide").hidden = $("menu").hidden = false;
  fill($("reading"), data.reading);
  fill(
    $("notes"),
    data.notes.map((note) => h("li", note)),
  );
  for (const draw of [drawPicks, drawRanking, drawPrices, drawHeatMap, drawRivals]) draw();
  return Promise.all([drawProduct(), drawComparison()]).finally(() => void drawPickQuotes());
}
