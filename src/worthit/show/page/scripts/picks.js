// The first screen: what to buy, and why.

function drawPicks() {
  const { title, basis, picks, caveat } = page.data;
  document.title = `${title} · worthit`;
  fill($("title"), title);
  fill($("basis"), basis);
  fill($("picks"), picks.map(pickCard));
  fill($("caveat"), caveat);
}

function pickCard(pick) {
  const product = page.products.get(pick.product);
  // The word joiner keeps a comma or a full stop on the line of the button before it.
  const phrase = ({ text, feature, finding, side }) => {
    if (finding) return cited(text, { product: product.id, kind: "finding", name: finding, side });
    return feature ? cited(text, onFeature(product.id, feature, side)) : text.replace(/^[.,]/, "\u2060$&");
  };
  return h(
    "article.pick",
    h("p.kicker", pick.titles.join(" · ")),
    h("div", h("h2", productLink(product.id)), fullTitle(product)),
    keyFigures(product),
    h("p.why", pick.why.map(phrase)),
    h("p.flags", flagList(product.shown.flags.filter(({ tone }) => tone === "warn"))),
    h("div.pick-quote", pickQuotes.get(quoteKey(pick))),
  );
}

// Quotes are read from disk, so they follow the redraw, and one that is still wanted stays where it is meanwhile.
const pickQuotes = new Map();
const quoteKey = ({ product, quoted }) => `${product}\n${quoted}`;

async function drawPickQuotes() {
  const { data } = page;
  for (const [place, pick] of data.picks.entries()) {
    if (page.data !== data) return;
    if (pickQuotes.has(quoteKey(pick))) continue;
    const { quotes } = await page.source.quotes(onFeature(pick.product, pick.quoted, "positive"), 0).catch(() => ({}));
    if (page.data !== data || !quotes) return;
    const block = quotes[0] && quoteBlock(quotes[0]);
    pickQuotes.set(quoteKey(pick), block);
    fill($("picks").children[place].lastChild, block);
  }
}

const fullTitle = ({ name, label }) => name && name !== label && h("p.full-title", { title: name }, name);

function keyFigures(product) {
  const { shown } = product;
  const topic = everything(product.id);
  const figure = (value, caption, spec = "") => value && h(`div${spec}`, h("dd", value), h("dt", caption));
  return h(
    "dl.figures",
    product.scored
      ? figure(cited(shown.score, topic), shown.interval ? `score (${shown.interval})` : "score", ".lead")
      : figure(cited(shown.score, scoreTopic(product)), "too little for a score", ".counts"),
    figure(product.price != null && shown.price, "price"),
    figure(product.stars != null && cited(`${shown.stars} ★`, topic), "stars"),
    figure(cited(shown.reviews, topic), product.reviews === 1 ? "review" : "reviews"),
  );
}
