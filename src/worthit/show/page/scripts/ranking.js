// The ranking, with its search. The heat map shows the same products.

const ROWS = 10;
const listing = { key: "place", descending: false, rows: ROWS };

function searched() {
  const words = $("search").value.toLowerCase().split(/\s+/);
  return page.data.products.filter(({ id, label, brand }) => {
    const text = `${label} ${id} ${brand ?? ""}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

function drawRanking() {
  const { products, total, scale, order, banded } = page.data;
  const found = sorted(searched(), (product) => product[listing.key], listing.descending);
  const has = (key) => products.some((product) => product[key] != null);
  const columns = { price: has("price"), stars: has("stars"), value: page.data.by === "value" };
  const heading = (spec, label, key, descending) => sorter(spec, label, key, listing, drawRanking, descending);
  const head = [
    heading(".rank", "#", "place", false),
    heading(".name", "Product", "label", false),
    heading(".score", "Score", "score"),
    columns.value && heading(".number", "Value", "value"),
    columns.stars && heading(".number", "Stars", "stars"),
    heading(".number", "Reviews", "reviews"),
    columns.price && heading(".number", "Price", "price", false),
    page.source.exclude && column(h("span.unseen", "Exclude"), ".remove"),
  ];
  const byBand = banded && listing.key === "place" && !$("search").value;
  const shown = byBand ? found.filter(({ rank }) => rank <= listing.rows / 3) : found.slice(0, listing.rows);
  const rows = shown.map((product, at) => {
    const opensBand = byBand && product.band !== shown[at - 1]?.band;
    const band = product.band ? `Priced ${product.band}` : "No price";
    return [
      opensBand && h("tr.band", h("th", { colspan: nodes(head).length }, band)),
      rankingRow(product, columns, at),
    ];
  });
  const more = () => ((listing.rows += 3 * ROWS), drawRanking());
  fill(
    $("ranking-note"),
    `${scale.meaning} ${order} `,
    has("low") && "The bar is where a score lies with 90% chance, and the tick is the average. ",
    total > products.length && `This page holds ${whole(products.length)} of the ${whole(total)}; the CSV has all. `,
    products.some(({ named, label }) => !named && label.includes("?")) &&
      "A name with “?” is a guess from the reviews.",
  );
  fill(
    $("ranking-body"),
    found.length ? table(".ranking", head, rows) : h("p.empty", "No product matches that search."),
    showMore(shown.length, found.length, more),
  );
}

function rankingRow(product, columns, at) {
  const { id, best, worst } = product;
  const topic = everything(id);
  const exclude = () => page.source.exclude(id);
  return h(
    "tr",
    h("td.rank", product.rank),
    h(
      "th.name",
      { scope: "row" },
      productLink(id),
      h(
        "p.remarks",
        best && cited(`Best: ${best}`, onFeature(id, best, "positive"), ".good"),
        worst && cited(`Worst: ${worst}`, onFeature(id, worst, "negative"), ".bad"),
        flagList(product.flags),
      ),
    ),
    h("td.score", scoreLine(product, topic, page.data.average, page.span)),
    columns.value && h("td.number", { "data-unit": "value" }, product.value?.toFixed(2) ?? NONE),
    columns.stars && h("td.number", product.stars == null ? NONE : cited(starText(product.stars), topic)),
    h("td.number", { "data-unit": product.reviews === 1 ? "review" : "reviews" }, cited(whole(product.reviews), topic)),
    columns.price && h("td.number", product.cost),
    page.source.exclude &&
      h(
        "td.remove",
        button(".bare", "✕", exclude, { title: "Exclude", "aria-label": `Exclude ${product.label}`, "data-key": at }),
      ),
  );
}

const scoreLine = (row, topic, average, span) =>
  h("div.score-line", cited(points(row.score), topic), intervalBar(row, average, span), h("small", range(row)));

$("search").addEventListener("input", () => {
  listing.rows = ROWS;
  drawRanking();
  drawHeatMap();
});
