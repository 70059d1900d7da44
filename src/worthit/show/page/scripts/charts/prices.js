// Score against price, and the frontier of products that nothing cheaper beats.

const PRICE_MARGIN = 1.15; // times, beyond the cheapest and the dearest
const PRICE_TICKS = 7;
const CROWDED = 40; // products, past which the dots are small

function drawPrices() {
  const { prices, sections, not_charted: notCharted } = page.data;
  if (!sections.prices) return;
  const chosen = prices.find(({ market }) => market === state.market) ?? prices[0];
  const markets = prices.map(({ market }) => [market, market || "No currency"]);
  offer($("market"), markets, chosen?.market).hidden = prices.length < 2;
  const [priced, frontier] = [chosen?.products, chosen?.frontier].map((ids = []) =>
    ids.map((id) => page.products.get(id)),
  );
  fill($("prices-left-out"), notCharted);
  fill(
    $("price-chart"),
    priced.length ? priceChart(priced, frontier) : h("p.empty", "There is no product to chart in this price range."),
  );
  const step = (product) =>
    h(
      "li",
      h("span.cost", product.shown.price),
      productLink(product.id),
      cited(product.shown.score, everything(product.id)),
    );
  const head = h("li.quiet", h("span", "Price"), h("span"), h("span", "Score"));
  fillOrHide($("frontier"), frontier.length > 0 && [head, frontier.toReversed().map(step)]);
}

function priceChart(priced, frontier) {
  const { average, scale, picks } = page.data;
  const [least, most] = [priced[0].price / PRICE_MARGIN, priced.at(-1).price * PRICE_MARGIN];
  const scores = [average, ...priced.map(({ score }) => score)];
  const margin = (Math.max(...scores) - Math.min(...scores) || average || 1) / 12;
  const [low, high] = [Math.min(...scores) - margin, Math.max(...scores) + margin];
  const x = (price) => linear(Math.log(least), Math.log(most))(Math.log(price));
  const y = linear(low, high);
  const at = ({ price, score }) => [x(price), y(score)];
  const dot = (product) => {
    const { id, label, shown, reviews } = product;
    const isBest = frontier.includes(product);
    const size = (isBest || priced.length <= CROWDED ? 8 : 3) + 2.4 * Math.log10(reviews);
    const told = `${label}\nScore ${shown.score} · price ${shown.price} · ${count(reviews, "review")}`;
    // The keyboard has the list of the frontier, and the ranking, in place of hundreds of dots.
    return point(isBest ? ".best" : "", at(product), size, told, () => openProduct(id), { tabindex: -1 });
  };
  const steps = frontier.flatMap((product, place) => [
    at(product),
    [x(frontier[place + 1]?.price ?? most), y(product.score)],
  ]);
  // Each pick's name has a line of its own above the chart, so none runs into another.
  const picked = priced.filter(({ id }) => picks.some(({ product }) => product === id));
  const name = (product, level) =>
    h(
      x(product.price) > 0.5 ? "span.name-tag.on-right" : "span.name-tag",
      { style: `${placed(...at(product))};--level:${level}` },
      h("span", cut(product.label, 28)),
    );
  return h(
    "figure",
    { style: `--name-tags:${picked.length}` },
    plot(
      "Score against price. The frontier is listed after it.",
      priceTicks(least, most).map((price) => [x(price), whole(price)]),
      roundValues(low * scale.factor, high * scale.factor).map((score) => [y(score / scale.factor), score]),
      path("average", [
        [0, y(average)],
        [1, y(average)],
      ]),
      path("", steps),
      picked.map(name),
      priced.map(dot),
    ),
    h("figcaption.note", "Price across, score up"),
  );
}

/** Round prices that lie about evenly on a logarithmic scale. */
function priceTicks(least, most) {
  const decades = Array.from({ length: 16 }, (_, power) => 10 ** (power - 3));
  const within = (steps) =>
    decades.flatMap((decade) => steps.map((step) => step * decade)).filter((tick) => tick >= least && tick <= most);
  const fitting = [[1, 1.5, 2, 3, 5, 7], [1, 2, 5], [1]].map(within).find((ticks) => ticks.length <= PRICE_TICKS);
  return fitting?.length > 1 ? fitting : roundValues(least, most);
}

$("market").addEventListener("change", ({ target }) => look({ market: target.value }));
