// Taking files in: dropping them, reading them, and naming those that were read.

const NAMED_FILES = 3;

let reader; // stops the read that is going on

const baseName = (path) => path.split(/[/\\]/).at(-1);

function drawFileNames({ files }) {
  const used = files.filter(({ use }) => use !== "unread").map(({ name }) => baseName(name));
  const named =
    used.length > NAMED_FILES
      ? [...used.slice(0, NAMED_FILES - 1), count(used.length - NAMED_FILES + 1, "more file")]
      : used;
  fill($("file-names"), named.length > 0 && `From ${new Intl.ListFormat("en-GB").format(named)}.`);
}

function showProgress(stage, done, total) {
  $("progress").hidden = !stage;
  if (!stage) return;
  const amount = total ? percent(done / total) : done && count(done, "row");
  fill($("progress-text"), capital(stage), amount ? ` · ${amount}` : "…");
  if (total) $("progress-bar").value = done / total;
  else $("progress-bar").removeAttribute("value");
}

const cancelStudy = (id) => call(`studies/${id}`, null, { method: "DELETE" });

function cancelRead() {
  reader?.abort();
  if (state.reading) cancelStudy(state.reading);
  record({ ...state, reading: null });
  showProgress(null);
}

/** `begin` gives a study. Whatever goes wrong, the ranking on the page stays as it is. */
async function read(begin) {
  reader = new AbortController();
  const { signal } = reader;
  closeForms();
  complain(null);
  showProgress("Starting");
  let study;
  try {
    study = await begin(signal);
    if (signal.aborted) return void cancelStudy(study.id);
    record({ ...state, reading: study.id });
    while (study.state === "working") {
      showProgress(study.stage, study.done, study.total);
      await pause(150);
      study = await ask(`studies/${study.id}`, null, { signal });
    }
    if (study.state === "failed") throw new Problem(study.problem);
    const isNew = page.study && study.source !== page.study.source;
    if (study.doubt && isNew)
      complain(new Problem(study.doubt), { mend: ["Read it as reviews", () => openStudy(study, signal)] });
    else await openStudy(study, signal);
  } catch (error) {
    const mayHelp = study?.files.length && fileIn(error.message, study)?.use !== "features";
    if (!signal.aborted) complain(error, mayHelp ? { mend: ["Columns", () => openColumns(study)] } : {});
  }
  if (signal.aborted) return;
  record({ ...state, reading: null });
  showProgress(null);
}

function readSource(getSource, options = {}) {
  cancelRead();
  read(async (signal) => ask("studies", { source: await getSource(signal), options }));
}

/** Other files get a fresh page. The same files, read again, keep every choice that still applies. */
async function openStudy(study, signal) {
  await settled();
  closeForms();
  signal.onabort = () => abandon(({ opens }) => opens === study.id);
  if (study.source !== page.study?.source) {
    const fresh = (next) =>
      Object.assign(next, FRESH, { choices: freshChoices(study.id, structuredClone(start.blank)) });
    await choose("opening other files", fresh, { opens: study.id });
    return scrollTo(0, 0);
  }
  const before = state.choices.view;
  const view = await ask(`studies/${study.id}/view`, { view: before }, { signal });
  const isWhole = Object.keys(view).every((name) => same(view[name], before[name]));
  const carryOver = ({ choices }) => {
    choices.beforeEdits = choices.beforeEdits.filter((_, at) =>
      view.edits.some((edit) => same(edit, before.edits[at])),
    );
    Object.assign(choices, { study: study.id }, !isWhole && { view: structuredClone(view) });
  };
  await choose("reading the files again", carryOver, { opens: study.id });
  if (!isWhole)
    complain(new Problem("Some of your choices don't apply to the files as they are now read. The others stay."));
}

function upload(files) {
  if (!files.length) return complain(new Problem("There are no files in that."));
  if (files.reduce((sum, [, file]) => sum + file.size, 0) > start.upload_limit) {
    const limit = `${whole(start.upload_limit / 1e6)} MB`;
    return complain(
      new Problem(`These files pass the limit of ${limit}. Give large files to worthit when you start it.`),
    );
  }
  // The server can go on reading across a reload, but it can't finish an upload alone.
  const askBeforeLeaving = (event) => event.preventDefault();
  readSource(async (signal) => {
    addEventListener("beforeunload", askBeforeLeaving);
    const sent = send(files, (done, total) => showProgress("Uploading", done, total), signal);
    return (await sent.finally(() => removeEventListener("beforeunload", askBeforeLeaving))).source;
  });
}

/** The [path, file] pairs in a dropped file or folder. */
async function filesIn(entry) {
  if (entry.isFile) return [[entry.fullPath, await new Promise((resolve, reject) => entry.file(resolve, reject))]];
  const folder = entry.createReader();
  const files = [];
  while (true) {
    const batch = await new Promise((resolve, reject) => folder.readEntries(resolve, reject));
    if (!batch.length) return files;
    files.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}

const withNames = (files) => [...files].map((file) => [file.name, file]);
const holdsFiles = (event) => event.dataTransfer.types.includes("Files");

addEventListener("dragover", (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
addEventListener("drop", async (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
  const hasFolder = entries.some((entry) => entry?.isDirectory);
  upload(
    hasFolder ? (await Promise.all(entries.filter(Boolean).map(filesIn))).flat() : withNames(event.dataTransfer.files),
  );
});
$("files").addEventListener("change", ({ target }) => {
  if (target.files.length) upload(withNames(target.files));
  target.value = "";
});
for (const id of ["choose", "choose-other"]) $(id).addEventListener("click", () => $("files").click());
$("demo").addEventListener("click", () => readSource(() => "demo"));
$("progress-cancel").addEventListener("click", cancelRead);
