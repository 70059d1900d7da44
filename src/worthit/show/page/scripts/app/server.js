// The app's calls to its server, which keeps nothing of what a tab has chosen.

const STOPPED = "worthit isn't answering. If it has stopped, start it again.";

/** What the user should be told, as against a fault in these scripts. */
class Problem extends Error {}

async function call(path, body, options) {
  const request = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api/${path}`, { ...request, ...options }).catch(() => {
    throw new Problem(STOPPED);
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  throw new Problem(detail ?? "worthit failed on that. The terminal has the details.");
}

const ask = async (...request) => (await call(...request)).json();

/** About the ranking on the page. */
const askOfStudy = (path, extra) => ask(`studies/${page.choices.study}/${path}`, { view: page.choices.view, ...extra });

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Only XMLHttpRequest tells how an upload is getting on. */
function send(files, onprogress, signal) {
  const form = new FormData();
  for (const [path, file] of files) form.append("files", file, path);
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", "/api/uploads");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onprogress(loaded, total);
    request.onloadend = () =>
      request.status === 200 ? resolve(request.response) : reject(new Problem(request.response?.detail ?? STOPPED));
    signal.onabort = () => request.abort();
    request.send(form);
  });
}

/** It waits for every choice that has been made. */
async function download(name, product) {
  await settled();
  const { study, view } = page.choices;
  saveAs(name, await (await call(`studies/${study}/downloads/${name}`, { view, product })).blob());
}

let complaint = {};

/** `mend` is the label and the action of a button that may help. `change` is the choice that was refused. */
function complain(error, { mend: [label, onclick] = [], change } = {}) {
  complaint = { change };
  Object.assign($("problem-mend"), { hidden: !label, textContent: label, onclick });
  fill($("problem-text"), error?.message);
  $("problem").hidden = !error;
}

$("problem-close").addEventListener("click", () => complain(null));
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Problem) event.preventDefault();
  complain(event.reason);
});
