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
    const slow = setTimeout(() => (notice.textContent ||= notice.dataset.saving), 1500);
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
    notice.textContent = notice.dataset.reconnecting;
    // The spread keeps a crowd from coming back all at once.
    await new Promise((resolve) => setTimeout(resolve, pause * (0.5 + Math.random())));
  }
}

/** The result of the first that does not throw. A frame may be denied storage, and Safari rations the history. */
function firstOf(...attempts) {
  for (const attempt of attempts) {
    try {
      return attempt();
    } catch {}
  }
}

/** Keeps what is not yet sent through a reload, in this tab only. */
export function remember(unsent) {
  const key = location.pathname;
  firstOf(
    () => (unsent ? sessionStorage.setItem(key, JSON.stringify(unsent)) : sessionStorage.removeItem(key)),
    () => history.replaceState(unsent, ""),
  );
}

export const recall = () => firstOf(() => JSON.parse(sessionStorage.getItem(location.pathname)), () => history.state);

/** Asks before the page is left, until `delivery` has settled. */
export function holdPage(delivery) {
  const ask = (event) => {
    event.preventDefault();
    event.returnValue = true;
  };
  addEventListener("beforeunload", ask);
  return delivery.finally(() => removeEventListener("beforeunload", ask));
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
