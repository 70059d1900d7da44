// One product up close.

function openProduct(id) {
  page.chosen = id;
  drawProduct();
  location.hash = "product";
  $("product-name").focus({ preventScroll: true });
}

/** A rival may be unranked, and then it has nothing to open. */
function productLink(id) {
  if (!page.products.has(id)) return h("span.product", { title: labelOf(id) }, labelOf(id));
  const onclick = (event) => (event.preventDefault(), openProduct(id));
  return h("a.product", { href: "#product", title: page.products.get(id).name ?? labelOf(id), onclick }, labelOf(id));
}

async function drawProduct() {
  const product = page.products.get(page.chosen) ?? page.leaders[0];
  offer($("chosen"), page.choices, product.id);
  const details = await page.source.details(product.id);
  if (page.products.get($("chosen").value) !== product) return; // the page has moved on
  fill($("product-rank"), details.standing);
  fill($("product-name"), product.label);
  const flags = h("p.flags", flagList(product.shown.flags), keepButton(product));
  fill($("product-figures"), fullTitle(product), keyFigures(product), flags);
  drawWaterfall(product, details.steps);
  drawTrend(product, details.trend);
  fill($("said"), saidOf(product));
  fill($("fixes"), fixesOf(product, details));
  fill($("discounts"), discountsOf(product, details));
}

function saidOf(product) {
  const { id } = product;
  const rows = page.data.features.map(({ name }, at) => ({ ...cellOf(product, at), name }));
  const said = sorted(
    rows.filter((row) => row.positive + row.negative),
    (row) => row.positive + row.negative,
    true,
  );
  if (!said.length) return h("p.quiet", "Its reviews pass no judgement on any feature.");
  const most = Math.max(...said.flatMap((row) => [row.positive, row.negative]));
  const head = [
    column("Feature"),
    column("Faulted", ".number"),
    column(""),
    column("Praised"),
    column("Score", ".number"),
  ];
  const line = ({ name, positive, negative, scored, text, versus }) =>
    h(
      "tr",
      h("th", { scope: "row" }, capital(name)),
      h("td.number", cited(whole(negative), onFeature(id, name, "negative"), ".bad")),
      h("td.wide", balanceBar(negative, positive, most)),
      h("td", cited(whole(positive), onFeature(id, name, "positive"), ".good")),
      h("td.number", { title: versus }, scored && cited(text, onFeature(id, name))),
    );
  return table(".tally", head, said.map(line));
}

function fixesOf({ id }, { fixes, strays: otherComplaints }) {
  const fix = ({ feature, complaints, text }) =>
    h(
      "li",
      h("strong", capital(feature)),
      ": ",
      cited(count(complaints, "complaint"), onFeature(id, feature, "negative")),
      text,
    );
  const other = ({ term, complaints }, at) => [
    at ? ", " : "",
    cited(`${term} (${complaints})`, { product: id, kind: "term", name: term }),
  ];
  return [
    fixes.length ? h("ol.fixes", fixes.map(fix)) : h("p.quiet", "No feature has enough complaints to say."),
    otherComplaints.length > 0 && h("p", "Other complaints: ", otherComplaints.map(other), "."),
  ];
}

function discountsOf({ id, reviews }, { discounted, discounts }) {
  if (!discounted) return h("p.quiet", "No review was discounted.");
  const line = ({ reason, reviews }) =>
    h("li", cited(whole(reviews), { product: id, kind: "discount", name: reason }), h("span", `because ${reason}`));
  return [
    h(
      "p.quiet",
      `${whole(discounted)} of ${count(reviews, "review")} ${discounted === 1 ? "counts" : "count"} for less than the rest.`,
    ),
    h("ul.reasons", discounts.map(line)),
  ];
}

$("chosen").addEventListener("change", ({ target }) => ((page.chosen = target.value), drawProduct()));
