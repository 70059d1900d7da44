// The ranking, with its search, and below it the products that are set apart. The heat map shows the same products.

const ROWS = 10;
const ROWS_SET_APART = 3;
const listing = { key: "row", descending: false, rows: {} };

function searched() {
  const words = $("search").value.toLowerCase().split(/\s+/);
  return page.data.products.filter(({ id, label, name, brand }) => {
    const text = [label, name, id, brand].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

function drawRanking() {
  const { products, total, legend, groups } = page.data;
  const hidden = (product) => !product.scored && ["score", "value"].includes(listing.key);
  const found = sorted(searched(), (product) => (hidden(product) ? null : product[listing.key]), listing.descending);
  const inGroup = (group) => found.filter(({ apart }) => apart === group);
  const setApart = ([group, heading]) =>
    inGroup(group).length > 0 && [
      h("h3.apart", `${heading}: ${whole(inGroup(group).length)}`),
      rankingTable(group, inGroup(group), ROWS_SET_APART),
    ];
  fill(
    $("ranking-note"),
    legend,
    total > products.length && ` This page holds ${whole(products.length)} of the ${whole(total)}; the CSV has all.`,
  );
  fill(
    $("ranking-body"),
    inGroup(null).length > 0 && rankingTable("placed", inGroup(null), ROWS),
    Object.entries(groups).map(setApart),
    !found.length && h("p.empty", "No product matches that search."),
  );
}

function rankingTable(group, products, firstRows) {
  const has = (key) => page.data.products.some((product) => product[key] != null);
  const columns = { price: has("price"), stars: has("stars"), value: page.data.by === "value" };
  const heading = (spec, label, key, descending) => sorter(spec, label, key, listing, drawRanking, descending);
  const head = [
    heading(".rank", "#", "row", false),
    heading(".name", "Product", "label", false),
    heading(".score", "Score", "score"),
    columns.value && heading(".number", "Value", "value"),
    columns.stars && heading(".number", "Stars", "stars"),
    heading(".number", "Reviews", "reviews"),
    columns.price && heading(".number", "Price", "price", false),
    page.source.exclude && column(h("span.unseen", "Exclude"), ".remove"),
  ];
  const most = listing.rows[group] ?? firstRows;
  const byBand = page.data.banded && group === "placed" && listing.key === "row" && !$("search").value;
  const shown = byBand ? products.filter(({ place }) => place <= most / 3) : products.slice(0, most);
  const rows = shown.map((product, at) => {
    const opensBand = byBand && product.band !== shown[at - 1]?.band;
    return [
      opensBand && h("tr.band", h("th", { colspan: nodes(head).length }, product.shown.band)),
      rankingRow(product, columns, `${group} ${at}`),
    ];
  });
  const more = () => ((listing.rows[group] = most + 3 * ROWS), drawRanking());
  return [table(`.ranking.${group}`, head, rows), showMore(shown.length, products.length, more, `more ${group}`)];
}

function rankingRow(product, columns, key) {
  const { id, shown } = product;
  const topic = everything(id);
  const exclude = () => page.source.exclude(id);
  const remark = ({ text, tone, feature }) =>
    cited(capital(text), onFeature(id, feature, tone === "good" ? "positive" : "negative"), `.${tone}`);
  return h(
    "tr",
    h("td.rank", shown.place),
    h(
      "th.name",
      { scope: "row" },
      productLink(id),
      h("p.remarks", shown.features.map(remark), flagList(shown.flags), keepButton(product)),
    ),
    h("td.score", scoreLine(scoreOf(product), scoreTopic(product), page.data.average, page.span)),
    columns.value && h("td.number", { "data-unit": "value" }, shown.value),
    columns.stars && h("td.number", product.stars == null ? shown.stars : cited(`${shown.stars} ★`, topic)),
    h("td.number", { "data-unit": product.reviews === 1 ? "review" : "reviews" }, cited(shown.reviews, topic)),
    columns.price && h("td.number", shown.price),
    page.source.exclude &&
      h(
        "td.remove",
        button(".bare", "✕", exclude, { title: "Exclude", "aria-label": `Exclude ${product.label}`, "data-key": key }),
      ),
  );
}

/** Brings back a product that was taken for an accessory. A report can't rank again, so it says how to. */
function keepButton({ id, label, apart }) {
  if (apart !== "accessory") return null;
  if (!page.source.keep) return h("span.quiet", `--keep ${id} ranks it with the others`);
  return button(".cited", "Rank it with the others", () => page.source.keep(id), { "aria-label": `Rank ${label}` });
}

/** `row` is a cell of `cellOf`, or a product's `scoreOf`. */
const scoreLine = (row, topic, average, span) =>
  row.scored
    ? h("div.score-line", cited(row.text, topic), intervalBar(row, average, span), h("small", row.interval))
    : cited(row.text, topic, ".quiet");

const scoreOf = ({ scored, score, low, high, shown }) => ({
  scored,
  score,
  low,
  high,
  text: shown.score,
  interval: shown.interval,
});

$("search").addEventListener("input", () => {
  listing.rows = {};
  drawRanking();
  drawHeatMap();
});
