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
const savedFindings = lazily("saved-findings");

async function quotesInReport({ product, kind, name, side }) {
  const saved = async (...key) => (await savedQuotes(key.join("\n"))) ?? [];
  if (kind === "rival") {
    const flipped = { better: "worse", worse: "better" }[side] ?? side;
    return { quotes: [...(await saved(product, kind, name, side)), ...(await saved(name, kind, product, flipped))] };
  }
  return { quotes: await saved(product, kind, name, side) };
}

let savedVerdicts;

/** Looks a pair up in the tables of `all_verdicts` in close_up.py. */
async function verdictsInReport(first, second) {
  const { names, overall, features } = await (savedVerdicts ??= unpacked("saved-verdicts").then(JSON.parse));
  const lookUp = ({ ids, rows }) => names[rows[ids.indexOf(first)]?.[ids.indexOf(second)] ?? 0];
  return { overall: lookUp(overall), features: features.map(lookUp) };
}

page.source = {
  picks: async () => page.data.picks,
  details: lazily("saved-details"),
  findings: savedFindings,
  saveFindings: async (id) => saveAs("findings.csv", new Blob([(await savedFindings(id)).csv], { type: "text/csv" })),
  verdicts: verdictsInReport,
  quotes: quotesInReport,
};
setOverview(JSON.parse(await unpacked("saved-overview")));
fill(
  $("needs"),
  page.data.needs.map((need) => h("li", h("strong", `“${need.about}”`), h("div", meaningOf(need)))),
);
await drawAt(state.scroll);
