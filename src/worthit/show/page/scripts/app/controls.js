// The app's side panel. Each control changes the view, and Python scores it.

const scoresFeatures = (method) => "scoresFeatures" in $("method").querySelector(`[value="${method}"]`).dataset;
const lookUp = (record, key) => (Object.hasOwn(record, key) ? record[key] : undefined);

/** Brings the controls into line with the view on the page. */
function drawControls() {
  const { view } = app;
  const { features, weights, markets } = page.data;
  const usable = scoresFeatures(view.method);
  const names = ["overall", ...features.map(({ name }) => name)];
  const signature = JSON.stringify([app.study.id, names, usable]);
  // Sliders are only rebuilt when they must be, or one would vanish from under the pointer.
  if ($("weights").signature !== signature) {
    fill(
      $("weights"),
      names.map((name) => slider(name, lookUp(view.weights, name) ?? lookUp(weights, name) ?? 0, usable)),
    );
    $("weights").signature = signature;
  }
  fill($("weights-note"), !usable && "This method scores no features, so weights don't apply.");
  $("method").value = view.method;
  $("price").hidden = !markets.length && !view.price;
  $("bands").checked = view.bands;
  for (const [end, input] of [$("price-low"), $("price-high")].entries()) {
    if (input !== document.activeElement) input.value = view.price?.[end] ?? "";
  }
  const chip = (label, undo, verb) =>
    h(
      "li",
      h("span", label),
      button(".bare", "✕", () => change(undo), { "aria-label": `${verb} ${label}` }),
    );
  const without = (list, id) => (next) => (next[list] = next[list].filter((other) => other !== id));
  const filters = ["match", "min_reviews", "group", "since", "as_of"].filter(
    (name) => String(view[name] ?? "") && view[name] !== 1,
  );
  fill(
    $("excluded"),
    view.exclude.map((id) => chip(excludedLabels.get(id) ?? id, without("exclude", id), "Bring back")),
    filters.map((name) => chip(`--${name.replace("_", "-")} ${view[name]}`, (next) => delete next[name], "Remove")),
  );
  fill(
    $("kept"),
    view.keep.map((id) => chip(labelOf(id), without("keep", id), "Set apart")),
  );
  $("brought-back").hidden = !view.keep.length;
  $("left-out").hidden = !$("excluded").children.length;
  $("undo").hidden = !view.edits.length;
}

const excludedLabels = new Map();

function exclude(id) {
  excludedLabels.set(id, labelOf(id));
  change((view) => view.exclude.push(id));
}

function slider(name, value, usable) {
  const output = h("output", value);
  const oninput = ({ target }) => {
    output.value = target.value;
    // All of them, since Python refuses a view while every slider is at 0.
    const sliders = [...$("weights").querySelectorAll("input")];
    change((view) => (view.weights = Object.fromEntries(sliders.map((input) => [input.name, +input.value]))));
  };
  const label = name === "overall" ? "Overall opinion" : capital(name);
  const step = Number.isInteger(value * 2) ? 0.5 : "any";
  return h(
    "li",
    h("span", { title: label }, label),
    h("input", {
      type: "range",
      name,
      min: 0,
      max: Math.max(5, value),
      step,
      value,
      disabled: !usable,
      "aria-label": label,
      oninput,
    }),
    output,
    name !== "overall" &&
      button(".bare", "⋯", () => openFeature(name), { title: "Rename, merge or drop", "aria-label": `Edit ${name}` }),
  );
}

function openFeature(name) {
  const { features } = page.data;
  fill($("feature-title"), capital(name));
  fill(
    $("feature-terms"),
    `Its words: ${cut(features.find((feature) => feature.name === name).terms.join(", "), 300)}`,
  );
  $("feature-name").value = name;
  const others = features
    .filter((feature) => feature.name !== name)
    .map((feature) => [feature.name, capital(feature.name)]);
  offer($("feature-merge"), [["", "Keep it apart"], ...others], "");
  const edit = (drop) => {
    const to = drop ? null : $("feature-merge").value || $("feature-name").value.trim();
    return to === name ? null : { feature: name, to };
  };
  $("feature-form").onsubmit = (event) => {
    const chosen = edit(event.submitter === $("feature-drop"));
    if (!chosen) return;
    event.preventDefault(); // the form stays open until Python answers, so that no other change comes between
    editFeature(chosen).finally(() => $("feature").close());
  };
  $("feature-form").oninput = () => $("feature-name").value.trim() && foresee(edit(false));
  $("feature-drop").onpointerenter = $("feature-drop").onfocus = () => foresee(edit(true));
  $("feature").showModal();
}

const beforeEdit = []; // the weights and order that undoing each edit brings back

async function editFeature(edit) {
  const before = wanted ?? app.view;
  const after = await withEdit(before, edit);
  beforeEdit[before.edits.length] = { weights: before.weights, by: before.by };
  change((view) => Object.assign(view, after));
}

function changePrice() {
  const ends = [$("price-low"), $("price-high")].map(({ value }) => (value === "" ? null : +value));
  change((view) => (view.price = ends.some((end) => end != null) ? ends : null));
}

$("method").addEventListener("change", ({ target }) => change((view) => (view.method = target.value)));
$("bands").addEventListener("change", ({ target }) => change((view) => (view.bands = target.checked)));
for (const id of ["price-low", "price-high"]) $(id).addEventListener("change", changePrice);
$("undo").addEventListener("click", () =>
  change((view) => Object.assign(view, beforeEdit[view.edits.length - 1] ?? { weights: {}, by: "score" }).edits.pop()),
);
$("reset").addEventListener("click", () => openStudy(app.study, app.blank).catch(complain));
$("feature-close").addEventListener("click", () => $("feature").close());
for (const link of $("downloads").querySelectorAll("button")) {
  link.addEventListener("click", async () => {
    link.ariaBusy = "true";
    await download(link.value).catch(complain);
    link.ariaBusy = null;
  });
}
