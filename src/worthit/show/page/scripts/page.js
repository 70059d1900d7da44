// The page as a whole. `data` is the overview in force, and `source` is where all else comes from: the file itself, or
// the app's server.

const page = { source: null, data: null, printing: false };

// Each part, with what it shows of the state. It is drawn again only when one of those or the data changes.
const PARTS = [
  [drawPicks],
  [drawRanking, "search", "rankingOrder", "rows"],
  [drawProduct, "product"],
  [drawFindings, "product", "rows"],
  [drawPrices, "market"],
  [drawHeatMap, "search", "heatOrder", "rows"],
  [drawRivals, "contender", "rows"],
  [drawComparison, "pair"],
  [drawQuotes, "quotes"],
];
let drawn = {};

function draw() {
  const before = drawn;
  drawn = { ...state, data: page.data };
  $("guide").hidden = $("menu").hidden = !page.data;
  page.source.drawControls?.();
  if (!page.data) return;
  const isStale = (keys) => before.data !== page.data || keys.some((key) => !same(before[key], state[key]));
  return Promise.all(PARTS.filter(([, ...keys]) => isStale(keys)).map(([part]) => part()));
}

function setOverview(data) {
  const { products, sections } = data;
  products.forEach((product, row) => (product.row = row));
  const scored = products.filter((product) => product.scored);
  const ends = scored.flatMap((product) => [product.low, product.score, product.high]).filter((end) => end != null);
  const byId = new Map(products.map((product) => [product.id, product]));
  Object.assign(page, {
    data,
    products: byId,
    leaders: [...data.picks.map((pick) => byId.get(pick.product)), ...products.slice(0, 2)],
    span: [Math.min(...ends, data.average), Math.max(...ends, data.average)],
  });
  for (const link of $("menu").children) {
    const id = link.hash.slice(1);
    link.hidden = $(id).hidden = sections[id] === false;
  }
  document.body.classList.toggle("one-product", !sections.ranking);
  document.body.classList.toggle("with-needs", data.needs.length > 0);
  fill($("reading"), data.reading);
  fill(
    $("notes"),
    data.notes.map((note) => h("li", /[.?]$/.test(note) ? note : `${note}.`, page.source.mendNote?.(note))),
  );
}

async function drawAt(scroll) {
  await draw();
  if (scroll?.section) scrollBy(0, $(scroll.section).getBoundingClientRect().top - scroll.top);
}

const labelOf = (id) => page.products.get(id)?.label ?? page.data.others.find((other) => other.id === id)?.label ?? id;

const isNeed = (name) => page.data.needs.some((need) => need.name === name);

/** The features with the needs first, where they are seen without scrolling. `at` is each one's place for `cellOf`. */
const needsFirst = () =>
  sorted(
    page.data.features.map((feature, at) => ({ ...feature, at })),
    ({ name }) => (isNeed(name) ? 0 : 1),
  );

/** -1 if no feature has this name. */
const placeOfFeature = (name) => page.data.features.findIndex((feature) => feature.name === name);

/** A product's figures for the feature in this place. */
const cellOf = ({ features }, at) => Object.fromEntries(Object.entries(features).map(([key, list]) => [key, list[at]]));

/** How many rows the list of this name shows. On paper there is no asking for more. */
const rowsOf = (list, first) => (page.printing ? Infinity : (state.rows[list] ?? first));
const moreRows = (list, shown, total, more) =>
  showMore(shown, total, () => look({ rows: { ...state.rows, [list]: shown + more } }), `more ${list}`);

for (const event of ["beforeprint", "afterprint"]) {
  addEventListener(event, () => {
    page.printing = event === "beforeprint";
    drawn.rows = null; // so that the lists are drawn again
    draw();
  });
}

// A link's own way would add a step to the history that holds no state.
$("menu").addEventListener("click", (event) => {
  if (!event.target.hash) return;
  event.preventDefault();
  const section = $(event.target.hash.slice(1));
  Object.assign(section, { tabIndex: -1 }).focus({ preventScroll: true });
  section.scrollIntoView();
});
