// A reviewer's notes on a plan. They are kept in the browser, and gathered into a comment to copy.

const LONGEST_COMMENT = 65536;
// A sentence that Markdown shows in full, and that no line of an email's header resembles.
const SENTENCE = /^(?!```)[\p{L}\p{N}`"'(][^<&[]*(?<=[\p{L}\p{N}.,!?`"'])$/u;

const byId = (id) => document.getElementById(id);
const { key, revision, command } = byId("notes").dataset;
const editors = new Map();

// Each revision's notes, by their target.
function stored() {
  try {
    const notes = JSON.parse(localStorage.getItem(key));
    return notes?.constructor === Object ? notes : {};
  } catch {
    return {};
  }
}

const written = () =>
  [...editors].map(([target, editor]) => [target, editor.value]).filter(([, text]) => text.trim());

function save() {
  const all = { ...stored(), [revision]: Object.fromEntries(written()) };
  if (!written().length) delete all[revision];
  try {
    if (Object.keys(all).length) localStorage.setItem(key, JSON.stringify(all));
    else localStorage.removeItem(key);
    byId("notes-unsaved").hidden = true;
  } catch {
    byId("notes-unsaved").hidden = false;
  }
  show();
}

function restore() {
  const notes = stored()[revision];
  for (const [target, editor] of editors) {
    editor.value = notes?.[target] ?? "";
    editor.closest("details").open = Boolean(editor.value);
  }
  show();
}

// No line of a note starts a line of the comment, where it could be read as a second command or as
// an email's signature. Any note that is more than sentences is fenced, so that none of it is lost.
function asMarkdown(note) {
  const lines = note.replace(/^\s*\n/, "").trimEnd().split("\n");
  const sentences = lines.map((line) => line.trimEnd()).filter(Boolean);
  if (sentences.every((line) => SENTENCE.test(line))) {
    return sentences.map((line) => `- ${line}`).join("\n\n");
  }
  let fence = "```";
  while (note.includes(fence)) fence += "`";
  return [fence, ...lines, fence].map((line) => `> ${line}`).join("\n");
}

// The excerpt is no part of the stored target, since it appears only once the revision is posted.
const headingOf = (target) =>
  `#### Revision ${revision}, ${target}${editors.get(target).closest("[data-note]").dataset.excerpt}`;

function linksToOtherRevisions() {
  const others = Object.keys(stored()).filter((number) => number !== revision);
  return others.flatMap((number, place) => {
    const link = document.createElement("a");
    link.href = `?${new URLSearchParams({ revision: number })}#notes`;
    link.textContent = `revision ${number}`;
    return [place ? ", " : "You have notes on ", link];
  });
}

function show() {
  const notes = written();
  const parts = notes.map(([target, note]) => `${headingOf(target)}\n\n${asMarkdown(note)}`);
  const comment = [command, ...parts].join("\n\n");
  byId("notes-comment").querySelector("pre").textContent = comment;
  byId("notes-comment").querySelector("button").dataset.copy = comment;
  byId("notes-too-long").hidden = comment.length <= LONGEST_COMMENT;
  byId("notes-link").textContent = `Your ${notes.length === 1 ? "note" : `${notes.length} notes`}`;
  byId("notes-elsewhere").replaceChildren(...linksToOtherRevisions());
  byId("notes-empty").hidden = notes.length > 0;
  for (const id of ["notes-comment", "notes-discard", "notes-link"]) byId(id).hidden = !notes.length;
  for (const editor of editors.values()) {
    editor.previousElementSibling.textContent = editor.value.trim() ? "Your note" : "Add a note";
  }
}

for (const place of document.querySelectorAll("[data-note]")) {
  place.append(byId("note-editor").content.cloneNode(true));
  const [fold, editor] = place.querySelectorAll("details, textarea");
  // A plan that failed its checks may use one name twice.
  let target = place.dataset.note;
  for (let use = 2; editors.has(target); use++) target = `${place.dataset.note}, number ${use} of that name`;
  editors.set(target, editor);
  editor.ariaLabel = `Note on ${target.replaceAll("`", "")}`;
  editor.addEventListener("input", save);
  fold.firstElementChild.addEventListener("click", (event) => {
    event.preventDefault();
    fold.open = !fold.open;
    editor.focus();
  });
}

byId("notes-discard").addEventListener("click", () => {
  if (!confirm(`Discard your notes on revision ${revision}?`)) return;
  for (const editor of editors.values()) {
    editor.value = "";
    editor.closest("details").open = false;
  }
  save();
});
addEventListener("storage", (event) => event.key === key && restore()); // Another tab has saved.

byId("notes").hidden = false;
restore();
