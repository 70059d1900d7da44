// Products by features, as a table, so that each cell can be read out, reached by keyboard and opened.

const heat = { key: "row", descending: false, rows: 12 };

function drawHeatMap() {
  const { features } = page.data;
  reveal("features", features.length > 0);
  if (!features.length) return;
  const sortedOn = features.findIndex(({ name }) => `feature:${name}` === heat.key);
  if (sortedOn < 0 && heat.key !== "row") Object.assign(heat, { key: "row", descending: false });
  const sortValue = (product) => {
    const { few, score, lead } = cellOf(product, sortedOn);
    return few ? null : (score ?? lead);
  };
  const found = sorted(searched(), sortedOn < 0 ? (product) => product.row : sortValue, heat.descending);
  const head = [
    sorter(".name", "Product", "row", heat, drawHeatMap, false),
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
  fill($("heat-note"), scored ? "A cell has the score." : "A cell has the reviews for and against.");
}

/** The colour sets it against the other products, and the strip along its foot is its own reviews for and against. */
function heatCell(product, name, { positive, negative, few, scored, text, lead, versus }) {
  const told = [few && "too few mentions", scored && text, `${positive} for, ${negative} against`, versus];
  const title = `${capital(name)}: ${told.filter(Boolean).join("; ")}`;
  const open = (label) => cited(label, onFeature(product.id, name), "", { title, "aria-label": title });
  if (few) return h("td.few", open(""));
  const style = `${tint(lead, ["behind", "ahead"])};--praise:${(100 * positive) / (positive + negative)}%`;
  return h("td.split", { style }, open(scored ? text : `${positive}:${negative}`));
}
