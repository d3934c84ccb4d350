// The pages around the quiz. A form is sent in the background, and keeps what was entered until it is through.

import { holdPage, persist, recall, remember } from "./page.js";

/** @param {HTMLFormElement} form */
function sendInBackground(form) {
  let button, sending;
  // Safari 15 has no `event.submitter`.
  form.addEventListener("click", (event) => (button = event.target.closest("button")));
  form.addEventListener("keydown", (event) => {
    // Enter in one field would send the rest empty.
    if (event.key === "Enter" && event.target.matches("input, select")) event.preventDefault();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (sending) return;
    sending = true;
    const body = new URLSearchParams(new FormData(form));
    if (button?.name) body.set(button.name, button.value);
    const read = async (response) => [response, await response.text()];
    const [response, html] = await holdPage(persist(form.action, { method: "POST", body }, read));
    if (!response.redirected) return showPage(html);
    // Not a new history entry: Back must not lead to the consent form, and so to a second run.
    location.replace(response.url);
  });
}

/** Shows a reply, such as the form with its errors, in place. Browsers cannot go back to a posted page. */
function showPage(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  document.title = page.title;
  document.body.replaceWith(page.body);
  scrollTo(0, 0);
  setUp();
  const news = ["[aria-invalid]", ".error", "h1"].map((one) => document.querySelector(one)).find(Boolean);
  if (news?.tabIndex < 0) news.tabIndex = -1;
  news?.focus();
}

/**
 * Keeps the fields through a reload or a look at the stop page.
 * @param {HTMLFormElement} form
 */
function keepDraft(form) {
  const draft = recall();
  if (draft?.action === form.action) {
    for (const [name, value] of draft.fields) if (form.elements[name]) form.elements[name].value = value;
  }
  const save = () => remember({ action: form.action, fields: [...new FormData(form)] });
  for (const type of ["input", "submit"]) form.addEventListener(type, save);
}

/**
 * Notes how the text got into the box.
 * @param {HTMLTextAreaElement} box
 */
function watchTyping(box) {
  const { pasted, keystrokes } = box.form.elements;
  const count = (event) => (keystrokes.value = Number(keystrokes.value) + event.isTrusted);
  // A phone's keyboard may compose words without any key event.
  for (const type of ["keydown", "compositionupdate"]) box.addEventListener(type, count);
  for (const type of ["paste", "drop"]) box.addEventListener(type, () => (pasted.value = "1"));
}

function setUp() {
  document.querySelector(".needs-script")?.remove();
  document.querySelectorAll("form").forEach(sendInBackground);
  document.querySelectorAll("form.questions").forEach(keepDraft);
  document.querySelectorAll("textarea[name=strategy_text]").forEach(watchTyping);
  if (document.getElementById("ended")) remember(null);
  // The earlier history entry may hold a draft.
  document.getElementById("back")?.addEventListener("click", (event) => {
    if (history.length === 1) return;
    event.preventDefault();
    history.back();
  });
}

setUp();
