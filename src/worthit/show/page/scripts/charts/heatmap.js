// Products by features, as a table, so that each cell can be read out, reached by keyboard and opened.

const HEAT_ROWS = 12;
const UPRIGHT = 6; // features, past which their headings are slanted

let heatScrolled = 0; // asking the grid itself would make the browser lay the page out twice

function drawHeatMap() {
  const { features, sections } = page.data;
  if (!sections.features) return;
  const sortedOn = features.findIndex(({ name }) => `feature:${name}` === state.heatOrder.key);
  const order = sortedOn < 0 && state.heatOrder.key !== "row" ? BY_RANK : state.heatOrder;
  const reorder = (heatOrder) => look({ heatOrder });
  const sortValue = (product) => {
    const { few, score, lead } = cellOf(product, sortedOn);
    return few ? null : (score ?? lead);
  };
  const hasCells = (product) => !page.printing || product.features.few.includes(false); // a row of blanks wastes paper
  const found = sorted(
    searched().filter(hasCells),
    sortedOn < 0 ? (product) => product.row : sortValue,
    order.descending,
  );
  const columns = needsFirst();
  const head = [
    sorter(".name", "Product", "row", order, reorder, false),
    columns.map(({ name }) => sorter(".feature", capital(cut(name, 18)), `feature:${name}`, order, reorder)),
  ];
  const rows = found.slice(0, rowsOf("heat", HEAT_ROWS)).map((product) =>
    h(
      "tr",
      h("th.name", { scope: "row" }, productLink(product.id)),
      columns.map(({ name, at }) => heatCell(product, name, cellOf(product, at))),
    ),
  );
  const spec = features.length > UPRIGHT ? ".heat.slanted" : ".heat";
  const grid = h("div.scroll", withArrowKeys(table(spec, head, rows)));
  fill($("heat-body"), grid, moreRows("heat", rows.length, found.length, 2 * HEAT_ROWS));
  if (heatScrolled) grid.scrollLeft = heatScrolled;
  grid.addEventListener("scroll", () => (heatScrolled = grid.scrollLeft));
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
