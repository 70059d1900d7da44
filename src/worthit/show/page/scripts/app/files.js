// Taking files in: dropping, progress, and which column became what.

let reading = 0; // the newest read; an older one that is still running is ignored

function showProgress(stage, done, total) {
  $("progress").hidden = !stage;
  if (!stage) return;
  fill(
    $("progress-text"),
    capital(stage),
    total ? ` · ${percent(done / total)}` : done ? ` · ${count(done, "row")}` : "…",
  );
  if (total) $("progress-bar").value = done / total;
  else $("progress-bar").removeAttribute("value");
}

/** `getSource` gives a source's id. Whatever goes wrong, the ranking on the page stays as it is. */
async function read(getSource, options = {}) {
  const turn = ++reading;
  const progress = (...state) => turn === reading && showProgress(...state);
  complain(null);
  progress("Starting");
  let study;
  try {
    study = await ask("studies", { source: await getSource(progress), options });
    while (study.state === "working" && turn === reading) {
      progress(study.stage, study.done, study.total);
      await new Promise((resolve) => setTimeout(resolve, 150));
      study = await ask(`studies/${study.id}`);
    }
    if (turn !== reading) return;
    if (study.state === "failed") throw new Error(study.problem);
    progress("Scoring");
    await openStudy(
      study,
      study.source === app.study?.source ? { ...app.view, edits: [], weights: {}, by: "score" } : app.blank,
    );
  } catch (error) {
    if (turn !== reading) return;
    complain(error, /--(column|dates|decimal|scale)/.test(study?.problem) ? () => openColumns(study) : null);
  }
  progress(null);
}

function upload(files) {
  if (!files.length) return;
  read(async (progress) => {
    const size = files.reduce((sum, [, file]) => sum + file.size, 0);
    if (size > app.limit)
      throw new Error(
        `These files pass the limit of ${whole(app.limit / 1e6)} MB. Name them on the command line: worthit serve FILE...`,
      );
    return (await send(files, (done, total) => progress("Uploading", done, total))).source;
  });
}

/** The [path, file] pairs in a dropped file or folder. */
async function filesIn(entry) {
  if (entry.isFile) return [[entry.fullPath, await new Promise((...settle) => entry.file(...settle))]];
  const [reader, files] = [entry.createReader(), []];
  for (let batch; (batch = await new Promise((...settle) => reader.readEntries(...settle))).length;) {
    files.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
  return files;
}

const named = (files) => [...files].map((file) => [file.name, file]);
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
    hasFolder ? (await Promise.all(entries.filter(Boolean).map(filesIn))).flat() : named(event.dataTransfer.files),
  );
});
$("files").addEventListener("change", ({ target }) => (upload(named(target.files)), (target.value = "")));
for (const id of ["choose", "choose-other"]) $(id).addEventListener("click", () => $("files").click());
$("demo").addEventListener("click", () => read(() => "demo"));
$("problem-close").addEventListener("click", () => complain(null));
