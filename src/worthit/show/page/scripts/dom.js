// Building the page. Strings only ever become text nodes, so markup in a review or a name does nothing.

const $ = (id) => document.getElementById(id);
const isNarrow = () => innerWidth <= 600;
const nodes = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** h("p.note", {onclick, title}, ...children). The attributes may be left out. */
function h(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.filter(Boolean).join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

/** Replaces the children. The keyboard's focus passes to the new element with the same `data-key`. */
function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused.dataset.key;
  const alike = () => (key ? [...parent.querySelectorAll(`[data-key="${CSS.escape(key)}"]`)] : []);
  const place = alike().indexOf(focused);
  parent.replaceChildren(...nodes(children));
  (alike()[place] ?? alike()[0])?.focus({ preventScroll: true });
}

/** Fills an element that stands under a heading of its own, and hides both if there is nothing to put in. */
function fillOrHide(element, ...children) {
  fill(element, children);
  element.parentElement.hidden = !element.firstChild;
}

/** Gives `parent` a child for each key. Those that it has stay in place, so none vanishes from under the hand. */
function keepRows(parent, keys, make, update = () => {}) {
  for (const row of [...parent.children]) if (!keys.includes(row.key)) row.remove();
  for (const [place, key] of keys.entries()) {
    const row = [...parent.children].find((child) => child.key === key) ?? Object.assign(make(key), { key });
    if (parent.children[place] !== row) parent.insertBefore(row, parent.children[place] ?? null);
    update(row, key);
  }
}

function saveAs(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const button = (spec, label, onclick, attributes = {}) =>
  h(`button${spec}`, { type: "button", onclick, ...attributes }, label);

/** Gives a <select> these [value, label] choices. */
function offer(select, choices, value) {
  select.replaceChildren(...choices.map(([id, label]) => new Option(label, id)));
  return Object.assign(select, { value });
}

/** `head` holds the cells of the one row of headings. */
const table = (spec, head, rows) => h(`table${spec}`, h("thead", h("tr", head)), h("tbody", rows));
const column = (label, spec = "") => h(`th${spec}`, { scope: "col" }, label);

/** A heading that sorts its table. `order` is {key, descending}, and `reorder` takes the new one. */
function sorter(spec, label, key, order, reorder, descendingFirst = true) {
  const sort = () => reorder({ key, descending: order.key === key ? !order.descending : descendingFirst });
  const direction = order.key === key && (order.descending ? "descending" : "ascending");
  // Chromium leaves buttons out of the headings that it repeats on each sheet of paper.
  const content = page.printing ? h("span.sort", label) : button(".sort", label, sort, { "data-key": key });
  return h(`th${spec}`, { scope: "col", "aria-sort": direction }, content);
}

const ALPHABET = new Intl.Collator("en", { numeric: true });

/** Missing values come last, whichever the direction. */
function sorted(rows, valueOf, descending) {
  const compare = (a, b) => (typeof a === "string" ? ALPHABET.compare(a, b) : a - b) * (descending ? -1 : 1);
  return rows
    .map((row) => [valueOf(row), row])
    .sort(([a], [b]) => (a == null || b == null ? (a == null) - (b == null) : compare(a, b)))
    .map(([, row]) => row);
}

function showMore(shown, total, more, key = "more") {
  if (shown >= total) return null;
  return h("p.more", button("", "Show more", more, { "data-key": key }), `${whole(shown)} of ${whole(total)}`);
}

/** Makes a table's cells one stop for Tab, and moves between them with the arrow keys. */
function withArrowKeys(grid) {
  const cells = [...grid.querySelectorAll("td button")];
  cells.forEach((cell, place) => (cell.tabIndex = place ? -1 : 0));
  grid.addEventListener("keydown", (event) => {
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    const from = event.target.closest("td");
    if (!step || !from) return;
    event.preventDefault();
    let [row, place] = [from.parentElement.rowIndex, from.cellIndex];
    let cell;
    do {
      row += step[0];
      place += step[1];
      cell = grid.rows[row]?.cells[place];
    } while (cell && !cells.includes(cell.firstChild));
    if (!cell) return;
    event.target.tabIndex = -1;
    cell.firstChild.tabIndex = 0;
    cell.firstChild.focus();
  });
  return grid;
}
