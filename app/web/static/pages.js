// Every page reads without this. It loads the slow parts, keeps them current, and copies commands.

const BUSY_MS = 1000;
const IDLE_MS = 5000;
const RECHECK_MS = 60000;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const announce = (text) => (document.getElementById("announcer").textContent = text);

function notice(text) {
  const paragraph = document.createElement("p");
  paragraph.className = "notice muted";
  paragraph.textContent = text;
  return paragraph;
}

// A part of a page, which the server has rendered and escaped. Null if no answer came.
async function fetchPart(address) {
  try {
    const response = await fetch(address, { redirect: "error" });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return { status: response.status, ok: response.ok, body: page.body };
  } catch {
    return null;
  }
}

async function load(place) {
  if (place.dataset.loaded) return;
  place.dataset.loaded = "yes";
  if (!("quiet" in place.dataset)) place.replaceChildren(notice("Loading…"));
  const part = await fetchPart(place.dataset.load);
  place.replaceChildren(...(part?.body.childNodes ?? [notice("The server did not answer.")]));
  if (!part?.ok) delete place.dataset.loaded; // Opening it again tries again.
}

function showChange() {
  const isReading = scrollY > 100 || document.querySelector("details[open]");
  if (isReading) document.getElementById("outdated").hidden = false;
  else location.reload();
  announce("This page has changed.");
}

async function follow(place) {
  const versionIn = (root) => root.querySelector("[data-version]").dataset.version;
  for (;;) {
    await sleep(place.querySelector(".run") ? BUSY_MS : IDLE_MS);
    const part = document.hidden ? null : await fetchPart(place.dataset.poll);
    if ([401, 404].includes(part?.status)) return place.replaceChildren(...part.body.childNodes);
    if (!part?.ok || part.body.firstElementChild.isEqualNode(place.firstElementChild)) continue;
    const hasChanged = versionIn(part.body) !== versionIn(place);
    place.replaceChildren(...part.body.childNodes);
    announce(place.querySelector("[aria-current=step]")?.textContent ?? "");
    if (hasChanged) showChange();
  }
}

// Asks now, then each minute and whenever the reader comes back to this tab.
function recheck(place) {
  let isAsking = false;
  async function ask() {
    if (isAsking || document.hidden) return;
    isAsking = true;
    const part = await fetchPart(place.dataset.recheck);
    isAsking = false;
    if (!part?.ok) {
      const cause = part?.body.querySelector(".notice") ?? notice("The server did not answer.");
      return document.getElementById("staleness")?.replaceChildren(cause);
    }
    for (const fresh of [...part.body.children]) {
      // A part that is the same stays, and so does the focus or selection in it.
      const old = document.getElementById(fresh.id);
      if (!old || old.isEqualNode(fresh)) continue;
      old.replaceWith(fresh);
      if (fresh.id === "warnings") announce(fresh.textContent);
    }
  }
  ask();
  setInterval(ask, RECHECK_MS);
  document.addEventListener("visibilitychange", ask);
}

async function copy(button) {
  const label = button.querySelector("span");
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
    label.textContent = "Copied";
  } catch {
    // Browsers offer the clipboard only over HTTPS and on loopback.
    getSelection().selectAllChildren(button.previousElementSibling);
    label.textContent = "Selected";
  }
  announce(label.textContent);
  await sleep(2000);
  label.textContent = "Copy";
}

for (const place of document.querySelectorAll("[data-load]")) {
  const fold = place.closest("details");
  fold?.addEventListener("toggle", () => fold.open && load(place));
  if (!fold || fold.open) load(place);
}

for (const menu of document.querySelectorAll(".menu")) {
  document.addEventListener("click", (event) => menu.contains(event.target) || (menu.open = false));
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    menu.firstElementChild.focus();
  });
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (button) copy(button);
});

document.querySelectorAll("[data-poll]").forEach(follow);
document.querySelectorAll("[data-recheck]").forEach(recheck);
