// Score against price, and the frontier of products that nothing cheaper beats.

function drawPrices() {
  const { prices } = page.data;
  reveal("prices", prices.length > 0);
  if (!prices.length) return;
  const chosen = prices.find(({ market }) => market === $("market").value) ?? prices[0];
  offer(
    $("market"),
    prices.map(({ market }) => [market, market || "No currency"]),
    chosen.market,
  ).hidden = prices.length < 2;
  const [priced, frontier] = [chosen.products, chosen.frontier].map((ids) => ids.map((id) => page.products.get(id)));
  fill($("prices-left-out"), page.data.not_charted);
  chart(
    $("price-chart"),
    "Score against price. The frontier is listed below.",
    priceFigure(priced, frontier),
    openProduct,
  );
  const step = (product) =>
    h(
      "li",
      h("span.cost", product.shown.price),
      productLink(product.id),
      cited(product.shown.score, everything(product.id)),
    );
  fill($("frontier"), frontier.toReversed().map(step));
}

const priceFigure = (priced, frontier) => (width) => {
  const { factor } = page.data.scale;
  const dots = (products, size, marker) => ({
    x: products.map((product) => product.price),
    y: products.map((product) => product.score * factor),
    customdata: products.map((product) => product.id),
    hovertext: products.map(
      (product) =>
        `<b>${plain(product.label)}</b><br>Score ${product.shown.score} · ${plain(product.shown.price)} · ` +
        count(product.reviews, "review"),
    ),
    hoverinfo: "text",
    mode: "markers",
    marker: { size: products.map((product) => size + 2.4 * Math.log10(product.reviews)), ...marker },
  });
  const [least, most] = [priced[0].price / 1.15, priced.at(-1).price * 1.15];
  const last = frontier.at(-1);
  const line = {
    x: [...frontier.map((product) => product.price), most],
    y: [...frontier, last].map((product) => product?.score * factor),
    mode: "lines",
    line: { shape: "hv", color: colour("good"), width: 2 },
    hoverinfo: "skip",
  };
  const crowded = priced.length > 40;
  const rest = priced.filter((product) => !frontier.includes(product));
  const picked = priced.filter((product) => page.data.picks.some((pick) => pick.product === product.id));
  const average = page.data.average * factor;
  return {
    data: [
      dots(rest, crowded ? 3 : 8, { color: colour("quiet"), opacity: crowded ? 0.4 : 0.7, line: { width: 0 } }),
      line,
      dots(frontier, 9, {
        color: colour("good"),
        opacity: 1,
        symbol: "diamond",
        line: { color: colour("card"), width: 1 },
      }),
    ],
    layout: {
      hovermode: "closest",
      margin: { l: 4, r: 12, t: 44, b: 4 },
      xaxis: {
        type: "log",
        range: [least, most].map(Math.log10),
        ...priceTicks(least, most, width),
        title: { text: "Price" },
      },
      yaxis: { title: { text: "Score", standoff: 10 } },
      shapes: [
        {
          type: "line",
          xref: "paper",
          x0: 0,
          x1: 1,
          y0: average,
          y1: average,
          line: { color: colour("quiet"), width: 1, dash: "dot" },
        },
      ],
      annotations: pickLabels(picked, least, most, width),
    },
  };
};

/** The picks' names, each raised above any that it would run into. */
function pickLabels(picked, least, most, width) {
  const ends = []; // where the last label on each level stops, in pixels
  return picked.map((product) => {
    const text = cut(product.label, width < 520 ? 16 : 26);
    const [x, half] = [((width - 70) * Math.log(product.price / least)) / Math.log(most / least), text.length * 3.5];
    const middle = Math.min(Math.max(x, half), width - 70 - half);
    const level = [...ends, -1].findIndex((end) => end < middle - half);
    ends[level] = middle + half;
    return {
      x: Math.log10(product.price),
      y: product.score * page.data.scale.factor,
      text: plain(text),
      ax: middle - x,
      ay: -22 - 18 * level,
      arrowhead: 0,
      arrowwidth: 1,
      arrowcolor: colour("line"),
      standoff: 6,
      bgcolor: `${colour("paper")}d0`,
      font: { color: colour("ink") },
    };
  });
}

/** Plotly writes a log axis as 100, 2, 5; prices are wanted in full. */
function priceTicks(least, most, width) {
  const within = (steps) => {
    const decades = Array.from({ length: 16 }, (_, power) => 10 ** (power - 3));
    return decades
      .flatMap((decade) => steps.map((step) => step * decade))
      .filter((tick) => tick >= least && tick <= most);
  };
  const fitting = [[1, 1.5, 2, 3, 4, 5, 7], [1, 2, 5], [1]].map(within).find((ticks) => ticks.length <= width / 60);
  return fitting?.length > 1 ? { tickvals: fitting, ticktext: fitting.map(whole) } : { nticks: 5 };
}

$("market").addEventListener("change", drawPrices);
