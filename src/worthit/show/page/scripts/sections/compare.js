// Any two products side by side.

function chosenPair() {
  const first = page.products.get(state.pair[0]) ?? page.leaders[0];
  return [first, page.products.get(state.pair[1]) ?? page.leaders.find((product) => product !== first)];
}

function chooseForPair(side, id) {
  const ids = chosenPair().map((product) => product.id);
  look({ pair: ids.with(side, id) }, "comparing");
}

const showPair = ["first", "second"].map((box, side) => picker($(box), allProducts, (id) => chooseForPair(side, id)));

async function drawComparison() {
  if (!page.data.sections.compare) return;
  const [first, second] = chosenPair();
  [first, second].forEach((product, side) => showPair[side](product.label));
  if (first === second) return fill($("pair"), h("p.empty", "Choose two different products."));
  const verdicts = await page.source.verdicts(first.id, second.id);
  const stillChosen = page.data && chosenPair()[0] === first && chosenPair()[1] === second;
  if (stillChosen) fill($("pair"), comparisonTable(first, second, verdicts));
}

function comparisonTable(first, second, verdicts) {
  const pair = [first, second];
  const fact = (label, cell) =>
    h(
      "tr",
      h("th", { scope: "row" }, label),
      pair.map((product) => h("td", cell(product))),
    );
  const scores = (label, rows, verdict, topicOf, average, span) => {
    const cell = (row, side) => {
      const ahead = verdict === ["ahead", "behind"][side];
      const line = scoreLine(row, topicOf(pair[side]), average, span);
      return h(ahead ? "td.ahead" : "td", line, ahead && h("span.unseen", "clearly ahead"));
    };
    return rows.some((row) => !row.few) && h("tr", h("th", { scope: "row" }, label), rows.map(cell));
  };
  const [ours, theirs] = pair.map(({ id }) => lookUp(page.data.stand_ins, id) ?? id);
  const contest = contestsOf(ours).find(({ rival }) => rival === theirs);
  const preferred = (product) => {
    const [reviews, side] = product === first ? [contest.wins, "better"] : [contest.losses, "worse"];
    return cited(count(reviews, "review"), against(ours, theirs, side));
  };
  const any = (key) => pair.some((product) => product[key] != null);
  const rows = [
    scores("Score", pair.map(scoreOf), verdicts.overall, scoreTopic, page.data.average, page.span),
    any("price") && fact("Price", (product) => product.shown.price),
    any("stars") && fact("Stars", (product) => cited(`${product.shown.stars} ★`, everything(product.id))),
    fact("Reviews", (product) => cited(product.shown.reviews, everything(product.id))),
    contest && fact("Preferred to the other in", preferred),
    needsFirst().map(({ name, heading, average, at }) =>
      scores(
        capital(heading),
        pair.map((product) => cellOf(product, at)),
        verdicts.features[at],
        ({ id }) => onFeature(id, name),
        average,
      ),
    ),
    pair.some((product) => product.shown.flags.length) &&
      fact("Worth knowing", (product) => h("p.flags", flagList(product.shown.flags))),
  ];
  return table(".pair", [h("td"), pair.map((product) => column(productLink(product.id)))], rows);
}
