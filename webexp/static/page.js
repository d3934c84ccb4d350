// What every participant page needs: one action per input, and requests that keep trying.

const PATIENCE_MS = 15000;
const LONGEST_PAUSE_MS = 4000;

/**
 * Sends a request until the server gives a verdict. Every route is safe to send twice.
 * @template T
 * @param {string} url
 * @param {RequestInit} request
 * @param {(response: Response) => Promise<T>} read A reply that it cannot read is asked for again.
 * @returns {Promise<T>}
 */
export async function persist(url, request, read) {
  const notice = document.getElementById("connection");
  for (let pause = 250; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const attempt = new AbortController();
    const deadline = setTimeout(() => attempt.abort(), PATIENCE_MS);
    const slow = setTimeout(() => (notice.textContent ||= "Saving…"), 1500);
    try {
      const response = await fetch(url, { ...request, signal: attempt.signal });
      if (response.status < 500 && ![408, 429].includes(response.status)) {
        const result = await read(response);
        notice.textContent = "";
        return result;
      }
    } catch {
      // The network failed, or the reply was cut short.
    } finally {
      clearTimeout(deadline);
      clearTimeout(slow);
    }
    notice.textContent = "Reconnecting… Please keep this page open.";
    // The spread keeps a crowd from coming back all at once.
    await new Promise((resolve) => setTimeout(resolve, pause * (0.5 + Math.random())));
  }
}

/** @param {HTMLFormElement} form */
function keepTrying(form) {
  let state = "idle";
  form.addEventListener("submit", async (event) => {
    if (state === "native") return;
    event.preventDefault();
    if (state === "sending") return;
    state = "sending";
    const { submitter } = event;
    const body = new URLSearchParams(new FormData(form));
    if (submitter?.name) body.set(submitter.name, submitter.value);
    const response = await persist(form.action, { method: "POST", body }, async (reply) => reply);
    // Not a new history entry: Back must not lead to the consent form, and so to a second run.
    if (response.redirected) return location.replace(response.url);
    // The reply is a page of its own, such as the form with its errors: let the browser show it.
    state = "native";
    form.requestSubmit(submitter);
    state = "idle";
  });
  form.addEventListener("paste", () => {
    if (form.elements.pasted) form.elements.pasted.value = "1";
  });
}

/**
 * Keeps typed text through a reload or a look at the stop page. The history entry holds it, so no storage is needed.
 * @param {HTMLTextAreaElement} box
 */
function keepDraft(box) {
  let timer;
  const save = () => history.replaceState({ draft: box.value }, "");
  box.value ||= history.state?.draft ?? "";
  box.addEventListener("change", save);
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(save, 300);
  });
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// The second half of a double click must not press whatever has appeared under the pointer.
addEventListener("click", (event) => event.detail > 1 && event.target.closest("button, a") && swallow(event), true);
addEventListener("mousedown", (event) => event.detail > 1 && event.target.closest("#quiz") && swallow(event), true);
addEventListener(
  "keydown",
  (event) => event.repeat && event.key !== "Tab" && event.target.closest("button, #quiz") && swallow(event),
  true,
);
// A page that comes back from the browser's history is out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());

document.querySelector(".needs-script")?.remove();
document.querySelectorAll("form").forEach(keepTrying);
document.querySelectorAll("textarea").forEach(keepDraft);
document.getElementById("back")?.addEventListener("click", (event) => {
  if (history.length === 1) return;
  event.preventDefault();
  history.back();
});
