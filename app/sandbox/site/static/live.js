"use strict";

const POLL_MILLISECONDS = 1000;
const thread = document.getElementById("thread");

// What the server last sent for each live part. The page's own copy changes when a reader opens
// a <details>, which is no reason to replace it.
const sent = new Map();
let shown = 0;

function remember(root) {
  for (const part of root.querySelectorAll("[data-live]")) sent.set(part.id, part.outerHTML);
}

async function load(options) {
  const response = await fetch(location.pathname, options);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok) throw new Error(page.getElementById("error")?.textContent ?? response.status);
  return page;
}

// The comment box is never touched, so nothing that is being typed is lost.
function show(page) {
  for (const post of [...thread.children]) {
    if (!page.getElementById(post.id)) post.remove();
  }
  for (const post of page.getElementById("thread").children) {
    if (!document.getElementById(post.id)) thread.append(post.cloneNode(true));
  }
  for (const part of page.querySelectorAll("[data-live]")) {
    if (sent.get(part.id) !== part.outerHTML) {
      document.getElementById(part.id).replaceWith(part.cloneNode(true));
    }
  }
  remember(page);
  shown += 1;
}

async function poll() {
  const before = shown;
  // A sandbox that has stopped leaves the page as it was, and so does an answer that is out of date.
  const page = document.hidden ? null : await load().catch(() => null);
  if (page && shown === before) show(page);
  setTimeout(poll, POLL_MILLISECONDS);
}

async function send(event) {
  event.preventDefault();
  const form = event.target;
  const [box, button] = [form.elements.body, form.querySelector("button")];
  const problem = document.getElementById("problem");
  const text = box.value;
  if (button.disabled) return;
  button.disabled = true;
  try {
    show(await load({ method: "POST", body: new URLSearchParams(new FormData(form)) }));
    if (box.value.startsWith(text)) box.value = box.value.slice(text.length);
    problem.textContent = "";
  } catch (error) {
    problem.textContent = `Not sent: ${error.message}`;
  }
  button.disabled = false;
}

function markLines() {
  const [, first, last = first] = location.hash.match(/^#L(\d+)(?:-L(\d+))?$/) ?? [];
  document.querySelectorAll(".source > div").forEach((line, index) => {
    line.classList.toggle("marked", index + 1 >= Number(first) && index + 1 <= Number(last));
  });
  document.querySelector(".marked")?.scrollIntoView();
}

if (thread) {
  const form = document.getElementById("new-comment");
  form.addEventListener("submit", send);
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  remember(document);
  setTimeout(poll, POLL_MILLISECONDS);
}
addEventListener("hashchange", markLines);
markLines();
