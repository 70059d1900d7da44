// Starts the app where this tab left off.

// Reading a product's reviews for findings is slow work, which would hold up the next redraw. So it waits until the
// choices have been still for this many milliseconds, or for longer while the findings are out of sight.
const STILL = 250;
const STILL_AND_UNSEEN = 4000;

function drawControls() {
  document.body.classList.toggle("ranked", Boolean(page.data));
  $("welcome").hidden = Boolean(state.choices || queue.length);
  const { choices, undo: steps } = wanted();
  $("undo").hidden = !page.data;
  $("undo").ariaDisabled = String(!steps.length);
  fill($("undo-step"), steps.length > 0 && ` ${steps.at(-1).step}`);
  if (!page.data || choices?.study !== page.choices.study) return;
  $("csv").value = page.data.sections.ranking ? "ranking.csv" : "findings.csv";
  drawFileNames(page.study);
  drawWeights(choices.view);
  const focused = document.activeElement;
  drawFilters(choices.view);
  drawEdits(choices);
  // A chip goes when its button is pressed, and the keyboard must not be sent back to the top of the page.
  if (!focused.isConnected) ($("panel").querySelector(".chips button:not([hidden])") ?? $("method")).focus();
}

function closeForms() {
  for (const id of ["columns", "feature"]) $(id).close();
}

/** Whether the ranking on the page is still the one of now, after this long. */
async function staysFor(milliseconds, isImpatient = () => false) {
  const { data } = page;
  for (let waited = 0; waited < milliseconds && !isImpatient() && page.data === data; waited += STILL)
    await pause(STILL);
  await working;
  return page.data === data;
}

async function findingsOf(product) {
  const isInSight = () => $("findings").getBoundingClientRect().top < 1.2 * innerHeight;
  const isDue = state.quotes || ((await staysFor(STILL)) && (await staysFor(STILL_AND_UNSEEN, isInSight)));
  return isDue ? askOfStudy("findings", { product }) : new Promise(() => {}); // the redraw has asked again
}

page.choices = null;
page.source = {
  isSlow: true,
  picks: async () => ((await staysFor(STILL)) ? askOfStudy("picks") : null),
  details: (product) => askOfStudy("details", { product }),
  findings: findingsOf,
  saveFindings: (product) => download("findings.csv", product),
  verdicts: (first, second) => askOfStudy("verdicts", { first, second }),
  quotes: (topic, start) => askOfStudy("quotes", { topic, start }),
  travelled() {
    closeForms();
    if (isBehind() || !request?.change) abandon();
  },
  drawControls,
  handsOff,
  mendNote,
  exclude,
  leftOut,
  keep,
};

for (const control of $("downloads").children) {
  control.addEventListener("click", async () => {
    if (control.ariaBusy) return;
    control.ariaBusy = "true";
    const timer = setTimeout(() => ($("writing").hidden = false), SLOW);
    await download(control.value).finally(() => {
      clearTimeout(timer);
      control.ariaBusy = null;
      $("writing").hidden = !$("downloads").querySelector("[aria-busy]");
    });
  });
}

$("panel").open = matchMedia("(min-width: 1100px)").matches;
const start = await ask("start");
const isOfThisRun = (study) => study.startsWith(start.run);
if (![state.choices?.study, state.reading].filter(Boolean).every(isOfThisRun)) {
  record({ ...FRESH, ...UNDER_WAY });
  if (!start.study)
    complain(new Problem("worthit has been restarted, and no longer has this tab's files. Drop them again."));
}
const { reading, unfinished, scroll } = state;
if (reading) read(() => ask(`studies/${reading}`));
else if (unfinished) choose("the last change", (next) => (next.choices = unfinished));
else if (!state.choices && start.study) {
  choose("", (next) => (next.choices = freshChoices(start.study.id, start.view)), { first: true });
}
await settled();
await drawAt(scroll);
