/* The dashboard works without this script. With it, text copies at a press and figures keep themselves fresh. */

/** @param {HTMLButtonElement} button */
async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  const status = button.nextElementSibling;
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
  try {
    await navigator.clipboard.writeText(source.value ?? source.textContent);
    status.textContent = "Copied";
  } catch {
    status.textContent = "Selected. Copy it with Ctrl+C or ⌘C.";
  }
}

/** Replaces the part marked `data-live` every so many seconds, for as long as the server marks it so. */
async function keepFresh() {
  const stale = document.getElementById("stale");
  for (let part; (part = document.querySelector("[data-live]")); ) {
    await new Promise((wake) => setTimeout(wake, 1000 * part.dataset.live));
    if (document.hidden || part.querySelector(":focus-visible") || part.contains(getSelection().anchorNode) && String(getSelection())) continue;
    try {
      const reply = await fetch(part.dataset.from, { headers: { "X-Refresh": "1" } });
      if (reply.status === 401) return location.reload();
      if (!reply.ok) throw new Error(reply.statusText);
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      part.replaceWith(page.getElementById(part.id) ?? "");
      document.getElementById("notices").replaceWith(page.getElementById("notices"));
      stale.textContent = "";
    } catch {
      stale.textContent = "The server is not answering, so this page may be out of date. Trying again…";
    }
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target);
  if (target.matches("[data-tick-all]")) {
    for (const box of target.form.querySelectorAll("[name=person]:enabled")) box.checked = target.checked;
  }
});

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("change", ({ target }) => {
  const megabytes = target.dataset.megabytes;
  const isTooLarge = megabytes && target.files[0]?.size > megabytes * 1e6;
  if (megabytes) target.setCustomValidity(isTooLarge ? `The limit is ${megabytes} MB. Is it the right file?` : "");
});

// A form that came back refused is unsaved from the start.
for (const form of document.querySelectorAll("[data-unsaved]")) {
  let isUnsaved = form.dataset.unsaved === "True";
  form.addEventListener("input", () => (isUnsaved = true));
  form.addEventListener("submit", () => (isUnsaved = false));
  addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
}

// A form that was refused is shown at its own address. Going back to it must not ask to send it again.
history.replaceState(null, "", location.href);
document.documentElement.classList.add("scripted");
keepFresh();
