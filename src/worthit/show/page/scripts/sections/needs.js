// Needs: what the user asked for in their own words, and what those were taken to mean.

function meaningOf({ name, positive, negative, phrases }) {
  if (!positive && !negative) return "No review of these products speaks of it.";
  const onlyProduct = !page.data.sections.ranking && page.data.products[0].id;
  const number = (text, side) => (onlyProduct ? cited(text, onFeature(onlyProduct, name, side)) : text);
  return [
    number(`${count(positive, "review")} for`, "positive"),
    " and ",
    number(`${whole(negative)} against`, "negative"),
    phrases.length ? ". Taken to mean " : "",
    phrases.map(({ text }, place) => [place ? ", " : "", h("q", text)]),
    ".",
    onlyProduct && quotesOnNeed(onlyProduct, name),
  ];
}

/** With no ranking to follow it, a need is answered by the clearest quote on each side. */
function quotesOnNeed(product, name) {
  const both = h("div.two");
  const pages = Object.keys(OPINION_SIDES).map((side) => page.source.quotes(onFeature(product, name, side), 0));
  Promise.all(pages).then((sides) =>
    fill(
      both,
      sides.map(({ quotes: [first] }, at) => first && quoteBlock(first, at ? "Against" : "For")),
    ),
  );
  return both;
}

/** For a row of the ranking: the product's reviews on each need. */
const needRemarks = (product) =>
  page.data.needs.map(({ name }) => {
    const { positive, negative } = cellOf(product, placeOfFeature(name));
    const subject = page.data.needs.length > 1 ? `“${cut(name, 20)}”` : "On the need";
    const text = `${subject}: ${whole(positive)} for, ${whole(negative)} against`;
    return positive + negative > 0 && cited(text, onFeature(product.id, name), ".on-need");
  });
