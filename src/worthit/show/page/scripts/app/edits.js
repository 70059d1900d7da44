// Renaming, merging and dropping features, and taking the last such edit back.

function editInWords({ feature, to }, merged) {
  if (to == null) return `dropping ${feature}`;
  return merged ? `merging ${feature} into ${to}` : `renaming ${feature} to ${to}`;
}

function drawEdits({ view: { edits }, beforeEdits }) {
  const words = edits.map((edit, at) => `${at}: ${editInWords(edit, beforeEdits[at]?.merged)}`);
  const row = (key) => {
    const text = key.replace(/^\d+: /, "");
    return h(
      "li",
      h("span", { title: text }, capital(text)),
      button(".link", "Undo", undoEdit, { "aria-label": `Undo ${text}` }),
    );
  };
  // A later edit may rest on an earlier one's name, so they are undone from the last.
  keepRows($("edits"), words, row, (item, key) => (item.lastChild.hidden = key !== words.at(-1)));
  $("edits").parentElement.hidden = !edits.length;
}

function openFeature(name) {
  const { terms } = page.data.features[placeOfFeature(name)];
  const others = plainFeatures()
    .map((feature) => feature.name)
    .filter((other) => other !== name);
  const typed = () => $("feature-name").value.trim();
  const isTyped = (other) => other.toLowerCase() === typed().toLowerCase();
  const mergeInto = () => $("feature-merge").value || others.find(isTyped);
  fill($("feature-title"), capital(name));
  fill($("feature-terms"), `Its words: ${cut(terms.join(", "), 300)}`);
  $("feature-name").value = name;
  offer($("feature-merge"), [["", "Keep it apart"], ...others.map((other) => [other, capital(other)])], "");
  $("feature-form").oninput = () => {
    const isTaken = ["overall", ...page.data.needs.map((need) => need.name)].some(isTyped);
    $("feature-name").setCustomValidity(isTaken ? "Another slider has that name." : "");
    const offers = mergeInto() && !$("feature-merge").value;
    fill(
      $("feature-offer"),
      offers && `There is already a feature called ${capital(mergeInto())}. Merge the two, or choose another name.`,
    );
    fill($("feature-save"), mergeInto() ? `Merge into ${capital(mergeInto())}` : "Save");
  };
  $("feature-form").onchange = $("feature-name").oninput = () => foresee(name, mergeInto() ?? typed());
  $("feature-drop").onpointerenter = $("feature-drop").onfocus = () => foresee(name, null);
  $("feature-form").onsubmit = async (event) => {
    const to = event.submitter === $("feature-drop") ? null : (mergeInto() ?? typed());
    if (to === name) return;
    event.preventDefault(); // the form stays open until Python answers, so that no other change comes between
    if ($("feature").ariaBusy) return;
    $("feature").ariaBusy = "true";
    await editFeature({ feature: name, to }).catch(complain);
    $("feature").ariaBusy = null;
    $("feature").close();
    [...$("weights").children].find((row) => row.key === to)?.lastChild.focus();
  };
  $("feature-form").oninput();
  $("feature").showModal();
}

const TYPING = 120; // milliseconds between keys
let foreseen = {};

/** A merge or a drop counts every opinion again, so Python starts on it while the user reaches for the button. */
function foresee(feature, to) {
  if (to === feature || to === "" || same(foreseen.edit, { feature, to })) return;
  const [edit, earlier] = [{ feature, to }, foreseen.done];
  const work = async () => {
    await Promise.all([earlier, pause(TYPING)]);
    if (foreseen.edit !== edit) return;
    const view = await ask("edit", { view: page.choices.view, edit });
    await askOfStudy("view", { view });
  };
  foreseen = { edit, done: work().catch(() => {}) }; // saving will tell of any fault
}

async function editFeature(edit) {
  foreseen = {};
  await settled();
  const merged = page.data.features.some(({ name }) => name === edit.to);
  const { weights, by, edits } = await ask("edit", { view: state.choices.view, edit });
  await chooseView(editInWords(edit, merged), (view, choices) => {
    choices.beforeEdits[view.edits.length] = { weights: view.weights, by: view.by, merged, after: weights };
    Object.assign(view, { weights, by, edits });
  });
}

/** Only the edit is undone: weights that were set since then stay, under the names that the features had before. */
function undoEdit() {
  chooseView("taking back a feature edit", (view, { beforeEdits }) => {
    if (!view.edits.length) return;
    const { feature, to } = view.edits.pop();
    const before = beforeEdits.pop();
    const weights = new Map(Object.entries(view.weights));
    const move = (name, weight) => (weight == null ? weights.delete(name) : weights.set(name, weight));
    const isRenamed = to != null && !before.merged;
    move(feature, isRenamed ? weights.get(to) : lookUp(before.weights, feature));
    if (isRenamed) weights.delete(to);
    else if (to != null && weights.get(to) === lookUp(before.after, to)) move(to, lookUp(before.weights, to));
    Object.assign(view, { weights: Object.fromEntries(weights), by: before.by });
  });
}

$("feature-close").addEventListener("click", () => $("feature").close());
