// Changes that Python must score. They wait in a queue and join the state one at a time, so a refused one takes no
// other with it, and quick changes end as slow ones would. The controls show `wanted()`, and the page `page.choices`.

const UNDO_STEPS = 50;
const SLOW = 700; // milliseconds, after which the page says what it is waiting for

let queue = [];
let request; // the one in flight: {change, controller}
let working; // a promise, while there is work

/** `study` is an id. `beforeEdits` has the weights and order before each edit, and `gaps` each excluded product's row. */
const freshChoices = (study, view) => ({ study, view, beforeEdits: [], gaps: {} });

const continues = (before, { step, gradual }) => gradual && before.step === step;

function applied(before, change) {
  const { step, edit, undoes } = change;
  const next = structuredClone(before);
  edit(next);
  if (before.choices && !undoes && !continues(before, change) && !same(next.choices, before.choices)) {
    next.undo = [...before.undo, { step, choices: before.choices }].slice(-UNDO_STEPS);
  }
  return { ...next, step };
}

const wanted = () => queue.reduce(applied, state);

/**
 * `step` follows the word "Undo", and `edit` changes a copy of the state. The options are:
 * - `gradual`: the moves of one control make one step;
 * - `undoes` or `first`: it adds no step to Undo, or none to the history;
 * - `waiting`: what the page says if it is slow;
 * - `need` and `opens`: the need that it asks or the study that it opens, by which it can be abandoned.
 */
function choose(step, edit, options = {}) {
  const change = { step, edit, ...options };
  // A drag goes on after the refusal of what was typed before it, which must stay long enough to be read.
  if (!change.gradual || complaint.change?.gradual) complain(null);
  if (change.gradual && queue.at(-1)?.step === step && queue.at(-1) !== request?.change) queue.pop();
  queue.push(change);
  look({ unfinished: wanted().choices });
  return settled();
}

const chooseView = (step, edit, options) => choose(step, ({ choices }) => edit(choices.view, choices), options);

/** Resolves when the page shows the latest choices. */
const settled = () => (working ??= Promise.resolve().then(work));

const isBehind = () => !same(state.choices, page.choices); // as after Back or a reload

async function work() {
  $("guide").ariaBusy = "true";
  const drawings = [];
  try {
    while (queue.length || isBehind()) {
      await takeUp(isBehind() ? null : queue[0]);
      drawings.push(draw());
    }
  } finally {
    working = request = null;
    Promise.all(drawings).finally(() => working || ($("guide").ariaBusy = null));
  }
}

/** Asks for the ranking after this change or, without one, for that of the state as it is. */
async function takeUp(change) {
  const { choices } = change ? applied(state, change) : state;
  const controller = new AbortController();
  request = { change, controller };
  const timer = setTimeout(() => sayWaiting(change), SLOW);
  const answer = await answerFor(choices, controller.signal).catch((error) => ({ error }));
  clearTimeout(timer);
  $("waiting").hidden = true;
  $("guide").classList.remove("waiting");
  await handsOff();
  if (!controller.signal.aborted) accept(change, choices, answer);
}

async function answerFor(choices, signal) {
  if (same(choices, page.choices)) return {};
  if (!choices) return { data: null };
  const address = `studies/${choices.study}`;
  const [study, data] = await Promise.all([
    choices.study === page.study?.id ? page.study : ask(address, null, { signal }),
    ask(`${address}/overview`, { view: choices.view, brief: true }, { signal }),
  ]);
  return { study, data };
}

/** Brings the state and the page together: on the new choices, or after a refusal on those in force. */
function accept(change, choices, { study, data, error }) {
  if (change) queue.shift();
  if (error) {
    complain(error, { change });
    record({ ...state, choices: page.choices });
  } else if (data !== undefined) {
    if (change) {
      const isNewStep = !change.first && !continues(state, change);
      record(applied(state, change), isNewStep && change.step);
    }
    if (!same(reviewsCounted(choices), reviewsCounted(page.choices))) forgetAnswers();
    Object.assign(page, { choices, study, data });
    if (data) setOverview(data);
  }
  recordUnfinished();
}

const recordUnfinished = () => record({ ...state, unfinished: queue.length ? wanted().choices : null });

/** What the picks' reasons and quotes rest on, apart from the product. */
const reviewsCounted = (choices) =>
  choices && [choices.study, choices.view.since, choices.view.as_of, choices.view.group];

function forgetAnswers() {
  lastSaid.clear();
  findingsShown = {};
  $("product").shown = null;
}

function sayWaiting(change) {
  fill($("waiting-text"), change?.waiting ?? (page.data ? "Ranking…" : "Opening your files…"));
  $("waiting-cancel").hidden = !change;
  $("waiting").hidden = false;
  $("guide").classList.add("waiting");
}

/** Gives up the changes that aren't in force yet, or those of them that `isUnwanted`. */
function abandon(isUnwanted = () => true) {
  queue = queue.filter((change) => !isUnwanted(change));
  if (request && !queue.includes(request.change)) request.controller.abort();
  recordUnfinished();
  return settled();
}

function undo() {
  if ($("undo").ariaDisabled === "true") return;
  const last = queue.at(-1);
  if (last && !last.undoes) return abandon((change) => change === last).then(draw);
  choose("undoing", (next) => (next.choices = next.undo.pop()?.choices ?? next.choices), { undoes: true });
}

// A redraw between the press and the release of a click would take its target away, so it waits for the release.
let pressed;
const handsOff = () => pressed;

$("guide").addEventListener("pointerdown", ({ target, button }) => {
  if (button || !target.closest("a, button")) return;
  pressed = new Promise((resolve) => {
    for (const event of ["click", "pointercancel", "blur"])
      addEventListener(event, () => setTimeout(resolve), { once: true });
    addEventListener("pointerup", () => setTimeout(resolve, 100), { once: true });
  });
});

$("waiting-cancel").addEventListener("click", () => abandon((change) => change === request?.change));
$("undo").addEventListener("click", undo);
$("reset").addEventListener("click", () =>
  choose("the reset", (next) => (next.choices = freshChoices(next.choices.study, structuredClone(start.blank)))),
);
