// Finding a product by name, and the box that chooses one among hundreds.

const MATCHES = 30;

/** Without case, accents, spaces or punctuation, so that "nexus7" finds "Nexus 7" and "cafe" finds "Café". */
const squashed = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

function matching(products, query) {
  const words = query.split(/\s+/).map(squashed).filter(Boolean);
  if (!words.length) return products;
  return products.filter((product) => {
    product.words ??= [product.label, product.name, product.id, product.brand]
      .map((text) => squashed(text ?? ""))
      .join(" ");
    return words.every((word) => product.words.includes(word));
  });
}

const briefFacts = ({ name, label, price, cost, reviews }) =>
  dotted([name !== label && name, price != null && `price ${cost}`, reviews && count(reviews, "review")]);

/** Makes an input a combobox of the products that `choices` gives. Returns a function that shows the one in force. */
function picker(input, choices, onpick) {
  const list = input.nextElementSibling;
  let [found, active, chosen] = [[], 0, ""];
  const option = (product, place) =>
    h(
      "li",
      {
        role: "option",
        id: `${input.id}-${place}`,
        "aria-selected": String(place === active),
        onclick: () => pick(product),
      },
      h("strong", product.label),
      h("small", briefFacts(product)),
    );
  function show() {
    const more = found.length > MATCHES && `${whole(found.length - MATCHES)} more. Type to narrow them down.`;
    const hint = found.length ? more : "No product matches.";
    fill(list, found.slice(0, MATCHES).map(option), hint && h("li.quiet", { role: "presentation" }, hint));
    list.hidden = false;
    input.ariaExpanded = "true";
    input.setAttribute("aria-activedescendant", `${input.id}-${active}`);
    if (active) list.children[active].scrollIntoView({ block: "nearest" });
  }
  function search(query) {
    const wholePhraseFirst = (product) => (squashed(product.label).includes(squashed(query)) ? 0 : 1);
    found = query ? sorted(matching(choices(), query), wholePhraseFirst) : choices();
    active = 0;
    show();
  }
  function close() {
    Object.assign(input, { value: chosen, ariaExpanded: "false" });
    list.hidden = true;
  }
  function pick(product) {
    close();
    onpick(product.id);
  }
  function move(step) {
    active = Math.max(0, Math.min(active + step, found.length - 1, MATCHES - 1));
    show();
  }
  input.addEventListener("click", () => {
    if (!list.hidden) return;
    input.select();
    search("");
  });
  input.addEventListener("input", () => search(input.value));
  input.addEventListener("blur", close);
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) event.preventDefault();
    if (step && list.hidden) search("");
    else if (step && found.length) move(step);
    else if (event.key === "Enter" && !list.hidden && found[active]) pick(found[active]);
    else if (event.key === "Escape") close();
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
  return (label) => {
    chosen = label;
    if (list.hidden) input.value = label;
  };
}
