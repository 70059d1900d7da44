// The ranking, with its search, and below it the products that are set apart. The heat map shows the same products.

const ROWS = 10;
const ROWS_SET_APART = 3;
const BAND_SHARE = 3; // a price band shows one in this many of the rows that a single list would

const searched = () => matching(page.data.products, page.printing ? "" : state.search);

function drawRanking() {
  const { products, total, legend, groups, sections } = page.data;
  if (!sections.ranking) return;
  const { key, descending } = state.rankingOrder;
  const hidden = (product) => !product.scored && ["score", "value"].includes(key);
  const found = sorted(searched(), (product) => (hidden(product) ? null : product[key]), descending);
  const section = ([group, heading]) => {
    const members = found.filter(({ apart }) => (apart ?? "placed") === group);
    const gaps = page.source.leftOut?.(group) ?? [];
    if (!members.length && !gaps.length) return null;
    return [
      heading && h("h3.apart", `${heading}: ${whole(members.length)}`),
      rankingTable(group, members, gaps, heading ? ROWS_SET_APART : ROWS),
    ];
  };
  if ($("search").value !== state.search) $("search").value = state.search;
  fill(
    $("ranking-note"),
    legend,
    total > products.length && ` This page holds ${whole(products.length)} of the ${whole(total)}; the CSV has all.`,
  );
  fill(
    $("ranking-body"),
    [["placed"], ...Object.entries(groups)].map(section),
    !found.length && h("p.empty", "No product matches that search."),
  );
}

/** `gaps` are the products that were excluded from this table, each with the `row` that it had. */
function rankingTable(group, products, gaps, firstRows) {
  const has = (key) => page.data.products.some((product) => product[key] != null);
  const columns = { price: has("price"), stars: has("stars"), value: page.data.by === "value" };
  const reorder = (rankingOrder) => look({ rankingOrder });
  const heading = (spec, label, key, descending) => sorter(spec, label, key, state.rankingOrder, reorder, descending);
  const head = nodes([
    heading(".rank", "#", "row", false),
    heading(".name", "Product", "label", false),
    heading(".score", "Score", "score"),
    columns.value && heading(".number", "Value", "value"),
    columns.stars && heading(".number", "Stars", "stars"),
    heading(".number", "Reviews", "reviews"),
    columns.price && heading(".number", "Price", "price", false),
    page.source.exclude && column(h("span.unseen", "Exclude"), ".remove"),
  ]);
  const most = rowsOf(group, firstRows);
  const byBand = page.data.banded && group === "placed" && state.rankingOrder.key === "row" && !state.search;
  const shown = byBand ? products.filter(({ place }) => place <= most / BAND_SHARE) : products.slice(0, most);
  const rows = shown.flatMap((product, at) => {
    const opensBand = byBand && product.band !== shown[at - 1]?.band;
    return nodes([
      opensBand && h("tr.band", h("th", { colspan: head.length }, product.shown.band)),
      rankingRow(product, columns),
    ]);
  });
  for (const gap of sorted(gaps, ({ row }) => row)) rows.splice(gap.row, 0, gapRow(gap, head.length));
  const more = () => look({ rows: { ...state.rows, [group]: most + 3 * ROWS } });
  return [table(`.ranking.${group}`, head, rows), showMore(shown.length, products.length, more, `more ${group}`)];
}

/** The second click of a double click may land on whatever has taken the first one's place. */
const onFirstClick = (action) => (event) => event.detail < 2 && action(event);

const gapRow = ({ id, label, bringBack }, width) =>
  h(
    "tr.gap",
    h("td.rank"),
    h(
      "td",
      { colspan: width - 1 },
      `${label} is left out. `,
      button(".link", "Bring it back", onFirstClick(bringBack), { "data-key": `exclude ${id}` }),
    ),
  );

function rankingRow(product, columns) {
  const { id, shown } = product;
  const topic = everything(id);
  const exclude = onFirstClick(({ target }) => page.source.exclude(product, target.closest("tr").sectionRowIndex));
  const isNoNeed = ({ feature }) => !isNeed(feature); // a need has its own remark
  const remark = ({ text, tone, feature }) =>
    cited(capital(text), onFeature(id, feature, tone === "good" ? "positive" : "negative"), `.${tone}`);
  return h(
    "tr",
    h("td.rank", shown.place),
    h(
      "th.name",
      { scope: "row" },
      productLink(id),
      h(
        "p.remarks",
        needRemarks(product),
        shown.features.filter(isNoNeed).map(remark),
        flagList(shown.flags),
        keepButton(product),
      ),
    ),
    h("td.score", scoreLine(scoreOf(product), scoreTopic(product), page.data.average, page.span)),
    columns.value && h("td.number", { "data-unit": "value" }, shown.value),
    columns.stars && h("td.number", product.stars == null ? shown.stars : cited(`${shown.stars} ★`, topic)),
    h("td.number", { "data-unit": product.reviews === 1 ? "review" : "reviews" }, cited(shown.reviews, topic)),
    columns.price && h("td.number.price", { "data-name": product.price != null && "price" }, shown.price),
    page.source.exclude &&
      h(
        "td.remove",
        button(".bare", "✕", exclude, {
          title: "Exclude",
          "aria-label": `Exclude ${product.label}`,
          "data-key": `exclude ${id}`,
        }),
      ),
  );
}

/** Brings back a product that was taken for an accessory. A report can't rank again. */
function keepButton({ id, label, apart }) {
  if (apart !== "accessory" || !page.source.keep) return null;
  const attributes = { "aria-label": `Rank ${label}`, "data-key": `open ${id}` }; // the focus passes to its name
  return button(".link", "Rank it with the others", () => page.source.keep(id), attributes);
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

$("search").addEventListener("input", ({ target }) => look({ search: target.value, rows: {} }));
