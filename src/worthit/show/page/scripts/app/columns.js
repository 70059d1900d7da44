// Which column became what, and a form to correct it.

const ROLES = {
  text: "Review text",
  title: "Review title",
  product_id: "Product id",
  name: "Product name",
  rating: "Rating",
  date: "Date",
  price: "Price",
  brand: "Brand",
  author: "Reviewer",
  verified: "Verified purchase",
  helpful_votes: "Helpful votes",
  review_id: "Review id",
};
const NO_COLUMN = "(none)";

/** A study that failed has no layouts, so its columns are typed in from the reader's message. */
function openColumns(study) {
  const { layouts, options } = study;
  const given = options.columns ?? {};
  const headers = [...new Set(layouts.flatMap((layout) => layout.headers))];
  const found = (role) => [...new Set(layouts.flatMap((layout) => layout.columns[role] ?? []))].join(", ");
  const roles = new Set([
    ...Object.keys(ROLES),
    ...layouts.flatMap((layout) => Object.keys(layout.columns)),
    ...Object.keys(given),
  ]);
  const inputs = [...roles].map((role) => {
    const value = given[role] === "" ? NO_COLUMN : (given[role] ?? "");
    const automatic = ["", role in given ? "Find it again" : found(role) || "Not found"];
    const choices = [
      automatic,
      ...[...new Set([NO_COLUMN, ...headers, value].filter(Boolean))].map((name) => [name, name]),
    ];
    return [
      role,
      headers.length ? offer(h("select"), choices, value) : h("input", { value, placeholder: "Column name" }),
    ];
  });
  const roleName = (role) => ROLES[role] ?? capital(role.replaceAll("_", " "));
  const layoutLine = ({ files, columns }) =>
    h(
      "li",
      h("strong", files[0], files.length > 1 && ` and ${count(files.length - 1, "more file")}`),
      `: ${Object.entries(columns)
        .map(([role, name]) => `${name} → ${roleName(role).toLowerCase()}`)
        .join(", ")}`,
    );
  fill($("columns-found"), study.problem ? h("li.problem", study.problem) : layouts.slice(0, 6).map(layoutLine));
  fill(
    $("columns-roles"),
    inputs.map(([role, input]) => h("label", roleName(role), input)),
  );
  fill(
    $("columns-notes"),
    study.notes.slice(0, 12).map((note) => h("li", note)),
  );
  const fields = ["dates", "decimal", "scale", "merge"];
  for (const name of fields) $(`columns-${name}`).value = options[name] ?? (name === "merge" ? "true" : "");

  $("columns-form").onsubmit = () => {
    const chosen = inputs
      .filter(([, input]) => input.value)
      .map(([role, { value }]) => [role, value === NO_COLUMN ? "" : value]);
    const values = fields.map((name) => [name, $(`columns-${name}`).value || null]);
    read(() => study.source, { columns: Object.fromEntries(chosen), ...Object.fromEntries(values) });
  };
  $("columns").showModal();
}

$("columns-open").addEventListener("click", () => openColumns(app.study));
$("columns-close").addEventListener("click", () => $("columns").close());
