// Products by features, as a table, so that each cell can be read out, reached by keyboard and opened.

const heat = { key: "place", descending: false, rows: 12 };

function drawHeatMap() {
  const { features } = page.data;
  reveal("features", features.length > 0);
  if (!features.length) return;
  const sortedOn = features.findIndex(({ name }) => `feature:${name}` === heat.key);
  if (sortedOn < 0 && heat.key !== "place") Object.assign(heat, { key: "place", descending: false });
  const standing = (product) => {
    const { few, score, positive, negative } = cellOf(product, sortedOn);
    return few ? null : (score ?? positive - negative);
  };
  const found = sorted(searched(), sortedOn < 0 ? (product) => product.place : standing, heat.descending);
  const head = [
    sorter(".name", "Product", "place", heat, drawHeatMap, false),
    features.map(({ name }) => sorter(".feature", capital(cut(name, 18)), `feature:${name}`, heat, drawHeatMap)),
  ];
  const rows = found.slice(0, heat.rows).map((product) =>
    h(
      "tr",
      h("th.name", { scope: "row" }, productLink(product.id)),
      features.map(({ name }, at) => heatCell(product, name, cellOf(product, at))),
    ),
  );
  const more = () => ((heat.rows += 24), drawHeatMap());
  const scrolled = $("heat-body").querySelector(".scroll")?.scrollLeft;
  const grid = h("div.scroll", withArrowKeys(table(features.length > 6 ? ".heat.slanted" : ".heat", head, rows)));
  fill($("heat-body"), grid, showMore(heat.rows, found.length, more));
  if (scrolled) grid.scrollLeft = scrolled;
  const scored = features.some(({ average }) => average != null);
  fill(
    $("heat-note"),
    scored ? "Each cell is a score." : "This method scores no features, so a cell has the reviews for and against.",
  );
}

function heatCell(product, name, cell) {
  const { positive, negative, score, few } = cell;
  const title = `${capital(name)}: ${few ? "too few mentions" : score == null ? "no score" : points(score)} (${positive} for, ${negative} against)`;
  const topic = onFeature(product.id, name);
  const attributes = { title, "aria-label": title };
  if (few) return h("td.few", cited("", topic, "", attributes));
  const lean = score == null ? (positive - negative) / (positive + negative + 2) : (score - 0.5) / 0.42;
  return h(
    "td",
    { style: tint(lean) },
    cited(score == null ? `${positive}:${negative}` : points(score), topic, "", attributes),
  );
}
