// What matters to the user: a slider for each feature, and the box that makes one of a need.

const TOP_WEIGHT = 5;
const NEED_WEIGHT = 3; // until Python has answered

const scoresFeatures = (method) => "scoresFeatures" in $("method").querySelector(`[value="${method}"]`).dataset;
const needOf = (about) => page.data.needs.find((need) => need.about === about);
const featureLabel = (name) => (name === "overall" ? "Overall opinion" : capital(name));

/** The features that are no needs, in an order that the user's choices don't change. */
const plainFeatures = () => sorted(page.data.features, ({ place }) => place).filter(({ name }) => !isNeed(name));

function drawWeights(view) {
  const [usable, hasRivals] = [scoresFeatures(view.method), page.data.unfiltered > 1];
  const showWeight = (row, name, otherwise) => {
    const [input, output] = row.querySelectorAll("input, output");
    const value = lookUp(view.weights, name) ?? lookUp(page.data.weights, name) ?? otherwise;
    const step = Number.isInteger(value * 2) ? 0.5 : "any";
    Object.assign(input, { name, max: Math.max(TOP_WEIGHT, value, +input.max), step, disabled: !usable });
    if (+input.value !== value) input.value = value;
    output.value = value;
    input.hidden = output.hidden = !hasRivals;
  };
  const names = plainFeatures().map(({ name }) => name);
  keepRows($("weights"), hasRivals ? ["overall", ...names] : names, featureRow, (row, name) =>
    showWeight(row, name, 0),
  );
  fill($("weights-title"), hasRivals ? "What matters to you" : names.length > 0 && "Features");
  fill($("weights-note"), !usable && "This method scores no features, so weights don't apply.");

  const given = page.data.needs.map(({ about }) => about).filter((about) => !page.choices.view.needs.includes(about));
  keepRows($("needs"), [...new Set([...given, ...view.needs])], needRow, (row, about) => {
    const need = needOf(about);
    showWeight(row, need?.name ?? about, need ? 0 : NEED_WEIGHT);
    if (row.need !== need || !need) fill(row.lastChild, need ? meaningOf(need) : "Reading the reviews for it…");
    row.need = need;
  });
  const question = hasRivals ? "What do you need?" : "What do you want to know?";
  const hint = isNarrow() ? "" : " Ask in your own words";
  $("need").placeholder = usable ? question + hint : "A need takes a method that scores features";
  for (const control of $("ask").elements) control.disabled = !usable;
}

function slider(label) {
  const oninput = ({ target: { name, value } }) =>
    chooseView(`the weight of ${cut(name, 24)}`, (view) => (view.weights = { ...view.weights, [name]: +value }), {
      gradual: true,
    });
  return [
    h("input", { type: "range", min: 0, max: TOP_WEIGHT, "aria-label": label, oninput }),
    h("output", { "aria-hidden": "true" }),
  ];
}

const featureRow = (name) =>
  h(
    "li",
    h("span", { title: featureLabel(name) }, featureLabel(name)),
    slider(featureLabel(name)),
    name !== "overall" &&
      button(".bare", "⋯", () => openFeature(name), { title: "Rename, merge or drop", "aria-label": `Edit ${name}` }),
  );

const needRow = (about) =>
  h(
    "li",
    h("strong", `“${about}”`),
    slider(about),
    button(".bare", "✕", () => removeNeed(about), { title: "Remove", "aria-label": `Remove ${about}` }),
    h("div"),
  );

async function addNeed(typed) {
  const words = typed.trim().replace(/\s+/g, " ");
  const known = [...wanted().choices.view.needs, ...page.data.features.map(({ name }) => name)];
  const about = known.find((name) => name.toLowerCase() === words.toLowerCase()) ?? words;
  const add = (view) => {
    view.needs = [...new Set([...view.needs, about])];
    if (!view.weights[about]) delete view.weights[about]; // a weight that the user gave it as a feature stays
    if (page.data.unfiltered === 1) view.weights[about] = 0; // a question about one product must not move its score
  };
  $("need").value = "";
  await chooseView(`asking for “${cut(about, 24)}”`, add, {
    need: about,
    waiting: `Reading the reviews for “${about}”…`,
  });
  if (complaint.change?.need === about && !$("need").value) $("need").value = typed; // to be reworded
}

function removeNeed(about) {
  const name = needOf(about)?.name ?? about;
  $("need").focus({ preventScroll: true });
  const cameWithFiles = !wanted().choices.view.needs.includes(about);
  if (cameWithFiles) return editFeature({ feature: name, to: null });
  if (queue.some(({ need }) => need === about)) abandon(({ need }) => need === about);
  chooseView(`removing “${cut(about, 24)}”`, (view) => {
    view.needs = view.needs.filter((other) => other !== about);
    delete view.weights[name];
    const nothingMatters = !view.needs.length && !Object.values(view.weights).some(Boolean);
    if (view.weights.overall === 0 && nothingMatters) view.weights.overall = 1;
  });
}

$("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  if ($("need").value.trim()) addNeed($("need").value);
});
