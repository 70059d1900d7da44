// Which column of each file became what, and a form to correct it.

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
const USES = { reviews: "read as reviews", products: "read as products", unread: "not read" };
const IN_EVERY_FILE = ["dates", "decimal", "scale", "merge"];
const AUTOMATIC = "\n"; // no column has this name, and "" stands for none

const roleName = (role) => ROLES[role] ?? capital(role.replaceAll("_", " "));

/** The file that a note or a message names. Notes give the end of a path. */
function fileIn(text, study) {
  const isNamed = ({ name }) => text.includes(baseName(name));
  return sorted(study.files.filter(isNamed), ({ name }) => (text.includes(name) ? name.length : 0), true)[0];
}

function mendNote(note) {
  const file = fileIn(note, page.study);
  const canBeMended = file ? file.use !== "features" : note.includes("under Columns");
  const open = () => openColumns(page.study, file?.name);
  return canBeMended && [" ", button(".link.on-screen", file ? "Its columns" : "Open Columns", open)];
}

function openColumns(study, first) {
  const files = study.files.filter(({ use }) => use !== "features");
  const stated = { ...study.options.columns }; // by "FILE:role", with what the form has changed
  const isDistinct = new Set(files.map(({ name }) => baseName(name))).size === files.length;
  const fileLabel = ({ name, use }) => [
    name,
    (isDistinct ? baseName(name) : name) + (study.problem ? "" : ` (${USES[use]})`),
  ];
  const likeliest = fileIn(study.problem ?? "", { files }) ?? files.find(({ use }) => use === "reviews") ?? files[0];
  offer($("columns-file"), files.map(fileLabel), first ?? likeliest?.name);
  fill($("columns-problem"), study.problem);
  for (const name of IN_EVERY_FILE) $(`columns-${name}`).value = study.options[name] ?? "";
  $("columns-file").onchange = () => showColumns(study, $("columns-file").value, stated);
  $("columns-form").onsubmit = () => {
    const values = IN_EVERY_FILE.map((name) => [name, $(`columns-${name}`).value || null]);
    readSource(() => study.source, { columns: stated, ...Object.fromEntries(values) });
  };
  $("columns-file").onchange();
  $("columns").showModal();
}

function firstRowsTable(headers, rows) {
  const head = headers.map((name) => column(name));
  const cell = (text) => h("td", text);
  const line = (texts) => h("tr", texts.map(cell));
  return table(".first-rows", head, rows.map(line));
}

/** One file's first rows, and a choice of its columns for each role. */
async function showColumns(study, file, stated) {
  const layout = study.layouts.find(({ files }) => files.includes(file)) ?? { files: [file], columns: {}, headers: [] };
  fill($("columns-rows"), h("p.quiet", "Opening it…"));
  fill($("columns-roles"));
  $("columns-alike").checked = false;
  $("columns-alike").parentElement.hidden = layout.files.length < 2;
  fill(
    $("columns-alike-text"),
    `Do the same in the ${count(layout.files.length - 1, "other file")} with these columns`,
  );
  const { headers, rows, problem } = await ask(`studies/${study.id}/first-rows`, { file });
  if ($("columns-file").value !== file) return;
  fill($("columns-rows"), problem ? h("p.quiet", problem) : firstRowsTable(headers, rows));

  const names = [...new Set([...headers, ...layout.headers])];
  const changed = new Map();
  const apply = () => {
    for (const name of layout.files) {
      for (const [role, value] of changed) {
        const key = `${name}:${role}`;
        const given = name === file || $("columns-alike").checked ? value : (study.options.columns?.[key] ?? AUTOMATIC);
        if (given === AUTOMATIC) delete stated[key];
        else stated[key] = given;
      }
    }
  };
  const field = (role) => {
    const given = stated[`${file}:${role}`];
    const automatic =
      study.options.columns?.[`${file}:${role}`] == null ? (layout.columns[role] ?? "Not found") : "Find it again";
    const columns = [...new Set([...names, given].filter(Boolean))].map((name) => [name, name]);
    const choices = [[AUTOMATIC, study.problem ? "Find it" : automatic], ["", "None"], ...columns];
    const onchange = ({ target }) => {
      changed.set(role, target.value);
      apply();
    };
    return h("label", roleName(role), offer(h("select", { onchange }), choices, given ?? AUTOMATIC));
  };
  $("columns-alike").onchange = apply;
  fill(
    $("columns-roles"),
    names.length > 0 && [...new Set([...Object.keys(ROLES), ...Object.keys(layout.columns)])].map(field),
  );
}

$("columns-open").addEventListener("click", () => openColumns(page.study));
$("columns-close").addEventListener("click", () => $("columns").close());
