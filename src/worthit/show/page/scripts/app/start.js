// Starts the app, and redraws the page as its view changes.

let wanted = null; // the view to draw next; changes that come while one is being scored share a single redraw
let scoring = false;

let asked = {};
let foreseen; // only the newest edit is worth starting on

/** The last answer is kept, since `foresee` may have asked for it already. */
function overviewOf(study, view) {
  const key = JSON.stringify([study.id, view]);
  if (asked.key !== key) asked = { key, answer: ask(`studies/${study.id}/overview`, { view }) };
  asked.answer.catch(() => (asked = {}));
  return asked.answer;
}

/** Editing a feature is the costliest change, so Python starts on it while the user reaches for the button. */
async function foresee(edit) {
  foreseen = edit;
  await Promise.allSettled([asked.answer, new Promise((resolve) => setTimeout(resolve, 100))]);
  if (!edit || edit !== foreseen) return;
  const view = await withEdit(app.view, edit);
  if (edit === foreseen) overviewOf(app.study, view);
}

async function show(study, view, current = () => true) {
  const data = await overviewOf(study, view);
  if (!current()) return;
  const dataset = (study, { edits, since, as_of, group }) => JSON.stringify([study.id, edits, since, as_of, group]);
  if (app.study && dataset(study, view) !== dataset(app.study, app.view)) pickQuotes.clear();
  Object.assign(app, { study, view });
  sessionStorage.setItem("worthit", JSON.stringify({ id: study.id, view }));
  document.body.classList.add("ranked");
  const drawn = drawPage(data);
  if (study.source === "demo") $("basis").append(" The sample is made up.");
  drawControls();
  await drawn;
}

async function openStudy(study, view) {
  $("weights").signature = wanted = null;
  await show(study, view);
  complain(null);
  requestAnimationFrame(() => setTimeout(loadPlotly));
}

/** `edit` changes a copy of the view. If Python refuses it, the page stays as it was and says why. */
async function change(edit) {
  foreseen = null;
  wanted = structuredClone(wanted ?? app.view);
  edit(wanted);
  if (scoring) return;
  scoring = true;
  $("guide").ariaBusy = "true";
  while (wanted) {
    const [study, view] = [app.study, wanted];
    try {
      await show(study, view, () => wanted && study === app.study);
      complain(null);
    } catch (error) {
      complain(error);
      $("method").value = app.view.method;
      $("bands").checked = app.view.bands;
    }
    if (wanted === view) wanted = null;
  }
  scoring = false;
  $("guide").ariaBusy = null;
}

page.source = {
  details: (product) => askOfStudy("details", { product }),
  verdicts: (first, second) => askOfStudy("verdicts", { first, second }),
  quotes: (topic, start) => askOfStudy("quotes", { topic, start }),
  plotly: () =>
    new Promise((onload, onerror) => document.head.append(h("script", { src: "/plotly.js", onload, onerror }))),
  exclude,
  keep: (id) => change((view) => view.keep.push(id)),
};

addEventListener("unhandledrejection", ({ reason }) => complain(reason));
$("panel").open = matchMedia("(min-width: 1100px)").matches;
const start = await ask("start");
Object.assign(app, { limit: start.upload_limit, blank: start.blank });
const saved = JSON.parse(sessionStorage.getItem("worthit"));
try {
  if (saved?.id.startsWith(start.run)) await openStudy(await ask(`studies/${saved.id}`), saved.view);
  else if (start.study) await openStudy(start.study, start.view);
} catch (error) {
  complain(error);
}
$("welcome").hidden = false;
