// The first screen: what to buy, and why.

function drawPicks() {
  const { title, basis, picks, caveat, sections } = page.data;
  document.title = `${title} · worthit`;
  fill($("title"), title);
  fill($("basis"), basis);
  fill($("picks"), sections.ranking && picks.map(pickCard));
  fill($("caveat"), caveat);
  $("caveat").classList.toggle("no-pick", !picks.length);
  if (sections.ranking) completePicks();
}

function pickCard(pick) {
  const product = page.products.get(pick.product);
  const { reasons = [], quote } = lastSaid.get(pick.product) ?? {};
  return h(
    "article.pick",
    h("p.kicker", pick.titles.join(" · ")),
    h("div", h("h2", productLink(product.id)), fullTitle(product)),
    keyFigures(product),
    h("p.why", drawPhrases(product, [...pick.why, ...reasons])),
    h("p.flags", flagList(product.shown.flags.filter(({ tone }) => tone === "warn"))),
    h("div.pick-quote", quote && quoteBlock(quote)),
  );
}

// A count is a button, which takes the punctuation after it along, or a line could start with that.
function drawPhrases(product, phrases) {
  const isCount = (phrase) => phrase?.finding || phrase?.feature;
  const punctuation = (phrase) => phrase?.text.match(/^[.,;]/)?.[0] ?? "";
  return phrases.map((phrase, place) => {
    const { text, feature, finding, side } = phrase;
    if (!isCount(phrase)) return isCount(phrases[place - 1]) ? text.slice(punctuation(phrase).length) : text;
    const topic = finding
      ? { product: product.id, kind: "finding", name: finding, side }
      : onFeature(product.id, feature, side);
    return h("span.unbroken", cited(text, topic), punctuation(phrases[place + 1]));
  });
}

// A pick's last reasons and its quote take reading its reviews, so they follow the redraw. What was last said of a
// product stays meanwhile, or its card would jump with every move of a slider.
const lastSaid = new Map();

async function completePicks() {
  const { data } = page;
  const complete = await page.source.picks();
  for (const [place, pick] of (complete ?? []).entries()) {
    if (page.data !== data) return;
    const { quotes } = await page.source.quotes(onFeature(pick.product, pick.quoted, "positive"), 0);
    const said = { reasons: pick.why.slice(data.picks[place].why.length), quote: quotes[0] };
    if (page.data !== data || same(said, lastSaid.get(pick.product))) continue;
    lastSaid.set(pick.product, said);
    await page.source.handsOff?.();
    fill($("picks"), page.data.sections.ranking && page.data.picks.map(pickCard));
  }
}

const fullTitle = ({ name, label }) =>
  name && squashed(name) !== squashed(label) && h("p.full-title", { title: name }, name);

function keyFigures(product) {
  const { shown } = product;
  const topic = everything(product.id);
  const figure = (value, caption, spec = "") => value && h(`div${spec}`, h("dd", value), h("dt", caption));
  return h(
    "dl.figures",
    product.scored
      ? figure(cited(shown.score, topic), shown.interval ? `score (${shown.interval})` : "score", ".lead")
      : figure(cited(shown.score, scoreTopic(product)), "too little for a score"),
    figure(product.price != null && shown.price, "price", ".price"),
    figure(product.stars != null && cited(`${shown.stars} ★`, topic), "stars"),
    figure(cited(shown.reviews, topic), product.reviews === 1 ? "review" : "reviews"),
  );
}
