// The app's calls to its server. What this tab shows is all in `app`, so that tabs don't disturb each other.

const app = { study: null, view: null, initial: null };

async function call(path, body) {
  const request = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api/${path}`, request).catch(() => {
    throw new Error("The app has stopped. Run `worthit serve` again.");
  });
  if (!response.ok) throw new Error((await response.json().catch(() => ({}))).detail ?? response.statusText);
  return response;
}

const ask = async (path, body) => (await call(path, body)).json();
const askOfStudy = (path, extra) => ask(`studies/${app.study.id}/${path}`, { view: app.view, ...extra });
// The spread keeps the view's keys in their order, so that `overviewOf` knows it again.
const withEdit = async (view, edit) => ({ ...view, ...(await ask("edit", { view, edit })) });

/** Only XMLHttpRequest tells how an upload is getting on. */
function send(files, onprogress) {
  const form = new FormData();
  for (const [path, file] of files) form.append("files", file, path);
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", "/api/uploads");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onprogress(loaded, total);
    request.onloadend = () =>
      request.status === 200
        ? resolve(request.response)
        : reject(
            new Error(request.response?.detail ?? "The files couldn't be sent. Is `worthit serve` still running?"),
          );
    request.send(form);
  });
}

async function download(name) {
  const response = await call(`studies/${app.study.id}/downloads/${name}`, { view: app.view });
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** `mend` opens the columns form, where that may help. */
function complain(error, mend) {
  Object.assign($("problem-columns"), { hidden: !mend, onclick: mend });
  fill($("problem-text"), error?.message);
  $("problem").hidden = !error;
}
