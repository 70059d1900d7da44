// Everything that the user has chosen, in one plain object. It is kept in the browser's history, so a reload finds it
// again and Back steps through it. It is never changed in place: `look` and the app's `choose` make the next one.

const BY_RANK = { key: "row", descending: false };
const FRESH = {
  choices: null, // in the app: the files, and all that their ranking depends on
  undo: [], // in the app: earlier choices, each with the step that left them
  step: "", // what led to this state, in words
  product: null,
  quotes: null, // the topic that is open
  pair: [],
  contender: "",
  market: null,
  search: "",
  rankingOrder: BY_RANK,
  heatOrder: BY_RANK,
  rows: {}, // how many each list shows, once it has been asked for more
  scroll: null, // {section, top}
};
const UNDER_WAY = { reading: null, unfinished: null }; // work that a reload takes up again, but Back doesn't

let state = { ...FRESH, ...UNDER_WAY, ...history.state };

const same = (one, other) => one === other || JSON.stringify(one) === JSON.stringify(other);
const lookUp = (record, key) => (Object.hasOwn(record, key) ? record[key] : undefined);

/** With a `step`, Back returns to the state before. Without, the change joins the last step. */
function record(next, step) {
  const isNewEntry = step && !state.repeatsLast;
  if (isNewEntry) write("replaceState", { ...state, ...UNDER_WAY });
  state = step ? { ...next, step, repeatsLast: false } : next;
  write(isNewEntry ? "pushState" : "replaceState", state);
}

let retry;

/** Safari and Firefox refuse to write the history as often as a key that is held down asks them to. */
function write(how, entry) {
  try {
    history[how](entry, "");
  } catch {
    clearTimeout(retry);
    retry = setTimeout(() => record(state), 1000);
  }
}

/** A change in what is looked at, which needs no new ranking. */
function look(changes, step) {
  record({ ...state, ...changes }, step);
  return draw();
}

addEventListener("popstate", (event) => {
  // Closing the quotes leaves an entry that looks like the one before it, which Back would seem to do nothing to.
  const skip = state.repeatsLast && !event.state?.quotes;
  record({ ...FRESH, ...UNDER_WAY, ...event.state, reading: state.reading });
  if (skip) history.back();
  page.source.travelled?.();
  draw();
});

// The browser can't restore the scroll after a reload, as the page is still empty then.
// The place is kept by section, since the picks' reasons and the findings arrive later and push all below them down.
function placeOnPage() {
  const tops = [...document.querySelectorAll("main > section[id]")]
    .filter((section) => section.offsetHeight)
    .map((section) => ({ section: section.id, top: section.getBoundingClientRect().top }));
  return scrollY ? (tops.findLast(({ top }) => top < innerHeight / 2) ?? tops[0] ?? null) : null;
}

let scrolling;
addEventListener("scroll", () => {
  clearTimeout(scrolling);
  scrolling = setTimeout(() => record({ ...state, scroll: placeOnPage() }), 200);
});
