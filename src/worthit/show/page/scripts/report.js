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
const savedFindings = new Map(JSON.parse(await unpacked("saved-findings"))); // at once, as printing can't wait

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
  const verdictIn = ({ ids, rows }) => names[rows[ids.indexOf(first)]?.[ids.indexOf(second)] ?? 0];
  return { overall: verdictIn(overall), features: features.map(verdictIn) };
}

/** On paper no other product can be opened, so their findings follow the rest, in words alone to save pages. */
function otherFindings() {
  const inWords = ({ text, figures, others_figure, notes }, at) => [
    at > 0 && "; ",
    h("b", text),
    ` (${dotted([figures, others_figure, ...notes])})`,
  ];
  const line = ({ heading, findings }) => h("p", h("i", `${heading}: `), findings.map(inWords), ".");
  const others = page.data.products.filter(
    (product) => product !== openedProduct() && savedFindings.get(product.id)?.sections.length,
  );
  const entry = ({ id, label, reviews }) => [
    h("h3", label, " ", h("small", count(reviews, "review"))),
    savedFindings.get(id).sections.map(line),
  ];
  return others.length > 0 && [h("h2", "Findings of the other products"), others.map(entry)];
}

addEventListener("beforeprint", () => fill($("other-findings"), otherFindings()));
addEventListener("afterprint", () => fill($("other-findings")));

page.source = {
  picks: async () => page.data.picks,
  details: lazily("saved-details"),
  findings: async (id) => savedFindings.get(id),
  saveFindings: (id) => saveAs("findings.csv", new Blob([savedFindings.get(id).csv], { type: "text/csv" })),
  verdicts: verdictsInReport,
  quotes: quotesInReport,
};
setOverview(JSON.parse(await unpacked("saved-overview")));
fill(
  $("needs"),
  page.data.needs.map((need) => h("li", h("strong", `“${need.about}”`), h("div", meaningOf(need)))),
);
await drawAt(state.scroll);
