// One product up close.

const openedProduct = () => page.products.get(state.product) ?? page.leaders[0];
const allProducts = () => page.data.products;
const lookAt = (id) => look({ product: id }, `opening ${labelOf(id)}`);

function openProduct(id) {
  lookAt(id);
  $("product").scrollIntoView();
  $("product-name").focus({ preventScroll: true });
}

/** A rival may be unranked, and then it has nothing to open. */
function productLink(id) {
  if (!page.products.has(id)) return h("span.product", { title: labelOf(id) }, labelOf(id));
  const onclick = (event) => {
    event.preventDefault();
    openProduct(id);
  };
  const title = page.products.get(id).name ?? labelOf(id);
  return h("a.product", { href: "#product", title, onclick, "data-key": `open ${id}` }, labelOf(id));
}

const showChosen = picker($("chosen"), allProducts, lookAt);

async function drawProduct() {
  const product = openedProduct();
  const flags = product.shown.flags.filter(({ tone }) => page.data.sections.ranking || tone === "warn");
  showChosen(product.label);
  fill($("product-name"), product.label);
  fill(
    $("product-figures"),
    fullTitle(product),
    keyFigures(product),
    h("p.flags", flagList(flags), keepButton(product)),
  );
  fillOrHide($("said"), saidOf(product));
  if ($("product").shown !== product.id) drawDetails(product, NO_DETAILS); // another's must not stand under its name
  $("product").ariaBusy = "true";
  const details = await page.source.details(product.id);
  if (page.data && openedProduct() === product) drawDetails(product, details);
}

const NO_DETAILS = { standing: "\u00a0", steps: [], trend: [], fixes: [], discounted: 0 };

function drawDetails(product, details) {
  Object.assign($("product"), { shown: product.id, ariaBusy: null });
  fill($("product-rank"), details.standing);
  fillOrHide($("fixes"), fixesOf(product, details));
  fillOrHide($("waterfall"), waterfall(product, details.steps));
  $("steps-note").hidden = !details.steps.some((step) => step.feature);
  fillOrHide($("trend"), trendChart(product, details.trend));
  fillOrHide($("discounts"), discountsOf(product, details));
}

function saidOf(product) {
  const { id } = product;
  const rows = page.data.features.map(({ name, shop }, at) => ({ ...cellOf(product, at), name, shop }));
  const said = sorted(
    rows.filter((row) => row.positive + row.negative),
    (row) => row.positive + row.negative,
    true,
  );
  if (!said.length) return null;
  const most = Math.max(...said.flatMap((row) => [row.positive, row.negative]));
  const head = [
    column("Feature"),
    column("Faulted", ".number"),
    column(""),
    column("Praised"),
    column("Score", ".number"),
  ];
  const line = ({ name, shop, positive, negative, scored, text, versus }) =>
    h(
      "tr",
      h("th", { scope: "row" }, capital(name), shop && h("small", " (shop)")),
      h("td.number", cited(whole(negative), onFeature(id, name, "negative"), ".bad")),
      h("td.wide", balanceBar(negative, positive, most)),
      h("td", cited(whole(positive), onFeature(id, name, "positive"), ".good")),
      h("td.number", { title: versus }, scored && cited(text, onFeature(id, name))),
    );
  return table(".tally", head, said.map(line));
}

function fixesOf({ id }, { fixes }) {
  const fix = ({ feature, complaints, text }) =>
    h(
      "li",
      h("strong", capital(feature)),
      ": ",
      cited(count(complaints, "complaint"), onFeature(id, feature, "negative")),
      text,
    );
  return fixes.length > 0 && h("ol.fixes", fixes.map(fix));
}

function discountsOf({ id, reviews }, { discounted, discounts }) {
  if (!discounted) return null;
  const line = ({ reason, reviews }) =>
    h("li", cited(whole(reviews), { product: id, kind: "discount", name: reason }), h("span", `because ${reason}`));
  const verb = discounted === 1 ? "counts" : "count";
  return [
    h("p.quiet", `${whole(discounted)} of ${count(reviews, "review")} ${verb} for less than the rest.`),
    h("ul.reasons", discounts.map(line)),
  ];
}
