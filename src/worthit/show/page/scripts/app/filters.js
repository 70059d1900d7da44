// Which products are ranked, and how: the price range, the method, and what is left out or brought back.

const PRICE_ENDS = [$("price-low"), $("price-high")];
// Filters that only the command line can set, in words.
const GIVEN_FILTERS = {
  match: (names) => `Names without ${names.join(" or ")}`,
  min_reviews: (least) => `Products with under ${count(least, "review")}`,
  group: (key) => `Single products, grouped by ${key}`,
  since: (day) => `Reviews before ${day}`,
  as_of: (day) => `Reviews after ${day}`,
};

let typingPrice = false; // the boxes are ahead of the state, and must be left alone

const chip = (label, verb, onclick) =>
  h(
    "li",
    h("span", { title: label }, label),
    button(".bare", "✕", onclick, { title: verb, "aria-label": `${verb} ${label}` }),
  );

const excludedLabel = (id) => page.data.excluded.find((product) => product.id === id)?.label ?? labelOf(id);

/** Chips are kept by their words, so that a redraw takes none from under the hand. */
function drawChips(list, chips) {
  const made = new Map(chips.map((parts) => [JSON.stringify(parts), parts]));
  keepRows(list, [...made.keys()], (key) => chip(...made.get(key)));
  list.parentElement.hidden = !made.size;
}

function drawFilters(view) {
  const hasRivals = page.data.unfiltered > 1;
  $("method-choice").hidden = !hasRivals && view.method === start.blank.method;
  $("method").value = view.method;
  $("price").hidden = !view.price && !(hasRivals && page.data.markets.length);
  $("bands").checked = view.bands;
  if (!typingPrice) PRICE_ENDS.forEach((input, end) => (input.value = view.price?.[end] ?? ""));
  const given = Object.keys(GIVEN_FILTERS).filter((name) => !same(view[name], start.blank[name]));
  const remove = (name) => chooseView("removing a filter", (next) => (next[name] = start.blank[name]));
  drawChips($("excluded"), [
    ...view.exclude.map((id) => [excludedLabel(id), "Bring back", () => bringBack(id)]),
    ...given.map((name) => [GIVEN_FILTERS[name](view[name]), "Remove", () => remove(name)]),
  ]);
  const setApart = (id) =>
    chooseView(`setting ${labelOf(id)} apart`, (next) => (next.keep = next.keep.filter((other) => other !== id)));
  drawChips(
    $("kept"),
    view.keep.map((id) => [labelOf(id), "Set apart", () => setApart(id)]),
  );
}

const exclude = ({ id, label, apart }, row) =>
  chooseView(`excluding ${label}`, (view, choices) => {
    view.exclude = [...new Set([...view.exclude, id])];
    choices.gaps = { ...choices.gaps, [id]: { group: apart ?? "placed", row } };
  });

const bringBack = (id) =>
  chooseView(
    `bringing back ${excludedLabel(id)}`,
    (view) => (view.exclude = view.exclude.filter((other) => other !== id)),
  );

const keep = (id) => chooseView(`ranking ${labelOf(id)}`, (view) => (view.keep = [...new Set([...view.keep, id])]));

/** The products that were excluded from one of the ranking's tables, each with the row that it had. */
const leftOut = (group) =>
  page.data.excluded
    .map((product) => ({
      ...product,
      ...lookUp(page.choices.gaps, product.id),
      bringBack: () => bringBack(product.id),
    }))
    .filter((product) => product.group === group);

const typedEnds = () => PRICE_ENDS.map(({ value }) => (value === "" ? null : +value));

function commitPrice() {
  if (!typingPrice) return;
  typingPrice = false;
  const ends = typedEnds();
  if (ends.some((end) => end < 0)) {
    complain(new Problem("A price can't be below 0."));
    return draw();
  }
  chooseView("the price range", (view) => (view.price = ends.some((end) => end != null) ? ends : null));
}

$("price-ends").addEventListener("input", () => (typingPrice = true));
$("price-ends").addEventListener("keydown", ({ key }) => key === "Enter" && commitPrice());
$("price-ends").addEventListener(
  "focusout",
  ({ relatedTarget }) => PRICE_ENDS.includes(relatedTarget) || commitPrice(),
);
$("price-ends").addEventListener("change", () => {
  const [low, high] = typedEnds();
  if (low == null || high == null || low <= high) commitPrice(); // else the other end is likely to follow
});
// A touch elsewhere leaves the focus in the box.
addEventListener("pointerdown", ({ target }) => PRICE_ENDS.includes(target) || commitPrice(), true);

$("method").addEventListener("change", ({ target: { value } }) =>
  chooseView("the method", (view) => (view.method = value)),
);
$("bands").addEventListener("change", ({ target: { checked } }) =>
  chooseView("the price bands", (view) => (view.bands = checked)),
);
