// Starts the report, which carries all that it needs as gzipped base64.

async function unpacked(id) {
  const text = atob($(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

function lazily(id) {
  let entries;
  return async (key) => (await (entries ??= unpacked(id).then((json) => new Map(JSON.parse(json))))).get(key);
}

const savedQuotes = lazily("saved-quotes");

async function quotesInReport({ product, kind, name, side }) {
  const saved = async (...key) => (await savedQuotes(key.join("\n"))) ?? [];
  if (kind === "rival") {
    const flipped = { better: "worse", worse: "better" }[side] ?? side;
    return { quotes: [...(await saved(product, kind, name, side)), ...(await saved(name, kind, product, flipped))] };
  }
  if (kind !== "all") return { quotes: await saved(product, kind, name, side) };
  const names = ["overall", ...page.data.features.map((feature) => feature.name)];
  const lists = await Promise.all(names.map((feature) => saved(product, "feature", feature, side)));
  const inTurn = [0, 1, 2].flatMap((turn) => lists.flatMap((list) => list[turn] ?? []));
  const distinct = new Map(inTurn.map((quote) => [quote.words.join(""), quote]));
  return { quotes: [...distinct.values()].slice(0, 8) };
}

page.source = {
  details: lazily("saved-details"),
  quotes: quotesInReport,
  plotly: async () => document.head.append(h("script", await unpacked("saved-plotly"))),
};
await drawPage(JSON.parse(await unpacked("saved-overview")));
requestAnimationFrame(() => setTimeout(loadPlotly));
