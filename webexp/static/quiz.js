// The quiz. Each trial reads top to bottom: cue, Reveal, (intent,) choice, feedback, Continue.

import { persist } from "./page.js";

/** @typedef {{trial: number, total: number, cue: string, choices: string[], history: boolean[], intent?: string}} Prompt */

const HISTORY_SHOWN = 50;
const PAINT_MS = 4;
const ARROWS = ["ArrowLeft", "ArrowRight"];

const element = (id) => document.getElementById(id);
const [quiz, reveal, intents, choices, feedback, onward, hint] =
  ["quiz", "reveal", "intents", "choices", "feedback", "continue", "hint"].map(element);
const limitMs = quiz.dataset.limit * 1000;

const buttonsOf = (group) => [...group.querySelectorAll("button")];
const veil = (part) => part?.classList.add("veiled");

function show(part) {
  part.classList.remove("veiled");
  part.focus({ preventScroll: true });
}

/** @returns {Promise<{status: number, body: any}>} */
function send(route, message) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(message) };
  return persist(`${quiz.dataset.run}/${route}`, request, async (response) => ({
    status: response.status,
    body: await response.json(),
  }));
}

/**
 * Waits for one of the buttons. Its listeners end with it, so none can reach a later step.
 * @param {HTMLButtonElement[]} buttons
 * @param {number} since Input that was made before this time was not meant for these buttons.
 * @returns {Promise<{index: number, time: number}>}
 */
function pressed(buttons, since = 0) {
  const listening = new AbortController();
  const { signal } = listening;
  return new Promise((resolve) => {
    const take = (index, event) => {
      if (index < 0 || event.timeStamp < since) return;
      event.preventDefault();
      listening.abort();
      resolve({ index, time: event.timeStamp });
    };
    buttons.forEach((button, index) => button.addEventListener("click", (event) => take(index, event), { signal }));
    const onKey = (event) => {
      if (event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
      if (buttons.length > 1) take(ARROWS.indexOf(event.key), event);
      // A click on the background takes the focus away from the button.
      else if (event.key === " " && event.target === document.body && !quiz.hidden) take(0, event);
    };
    addEventListener("keydown", onKey, { signal });
  });
}

/** Shows a pair of words, and waits for one. */
async function pick(group, since) {
  show(group);
  const press = await pressed(buttonsOf(group), since);
  lock(group, press.index);
  return press;
}

function lock(group, chosen) {
  buttonsOf(group).forEach((button, index) => {
    button.disabled = true;
    button.classList.toggle("chosen", index === chosen);
  });
}

/** @param {boolean[]} history */
function drawHistory(history, total) {
  const strip = element("history");
  const recent = history.slice(-HISTORY_SHOWN);
  for (let index = 0; index < Math.min(total, HISTORY_SHOWN); index++) {
    // Marks are kept, so that the frame with the cue has little else to draw.
    const mark = strip.children[index] ?? strip.appendChild(document.createElement("span"));
    mark.classList.toggle("right", recent[index] === true);
    mark.classList.toggle("wrong", recent[index] === false);
  }
  strip.setAttribute("aria-label", `${history.filter(Boolean).length} of ${history.length} correct so far`);
}

/**
 * Swaps the pages ahead of the first cue, whose frame would otherwise be slower than the rest.
 * @param {Prompt} prompt
 */
async function openQuiz(prompt) {
  element("intro").remove();
  quiz.hidden = false;
  scrollTo(0, 0);
  drawHistory(prompt.history, prompt.total);
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}

/** @param {Prompt} prompt */
function drawCue(prompt) {
  element("number").textContent = `Question ${prompt.trial} of ${prompt.total}`;
  element("cue").textContent = prompt.cue;
  drawHistory(prompt.history, prompt.total);
  for (const group of [intents, choices].filter(Boolean)) {
    buttonsOf(group).forEach((button, index) => {
      Object.assign(button, { textContent: prompt.choices[index], className: "word", disabled: false });
    });
  }
  [intents, choices, onward, hint].forEach(veil);
  say("");
  show(reveal);
}

/**
 * Reads the clock in the frame that draws the cue, and again once that frame is painted.
 * @param {Prompt} prompt
 * @returns {Promise<{onset: number}>}
 */
async function showCue(prompt) {
  await new Promise(requestAnimationFrame);
  drawCue(prompt);
  const clock = { onset: performance.now() };
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    const painted = performance.now();
    // Any later, and other work came in between.
    if (painted - clock.onset < PAINT_MS) clock.onset = painted;
    port1.close();
  };
  port2.postMessage(null);
  return clock;
}

/** @returns {() => void} Stops it. */
function countDown(onset) {
  let timer;
  const tick = () => {
    const left = limitMs - (performance.now() - onset);
    element("timer").textContent = left > 0 ? `${Math.ceil(left / 1000)} s left` : "Late, but please answer";
    if (left > 0) timer = setTimeout(tick, left % 1000 || 1000);
  };
  tick();
  return () => clearTimeout(timer);
}

function say(text, className = "") {
  Object.assign(feedback, { textContent: text, className });
}

/**
 * Runs one trial up to the choice.
 * @param {Prompt} prompt
 */
async function ask(prompt) {
  const { trial } = prompt;
  const clock = await showCue(prompt);
  const sinceOnset = (press) => Math.max(0.01, Math.round((press.time - clock.onset) * 100) / 100);
  const stopCountdown = countDown(clock.onset);
  let hidden = false;
  document.onvisibilitychange = () => (hidden = true);

  let press = await pressed([reveal], clock.onset);
  const reveal_ms = sinceOnset(press);
  veil(reveal);

  let intentStored;
  if (prompt.intent) {
    show(intents);
    lock(intents, prompt.choices.indexOf(prompt.intent));
  } else if (intents) {
    press = await pick(intents, press.time);
    // Not awaited yet: the network must not hold up the choice.
    intentStored = send("intents", { trial, intent: prompt.choices[press.index], rt_ms: sinceOnset(press) });
  }

  press = await pick(choices, press.time);
  stopCountdown();
  const answer = { trial, choice: prompt.choices[press.index], rt_ms: sinceOnset(press), reveal_ms, hidden };
  return { answer, intentStored };
}

/** @param {Prompt | null} prompt */
async function play(prompt) {
  let interrupted = false;
  while (prompt) {
    const { answer, intentStored } = await ask(prompt);
    await intentStored;
    const { status, body } = await send("answers", { ...answer, interrupted, automated: !!navigator.webdriver });
    // After a conflict, the next cue may have been seen in the other tab.
    interrupted = status === 409;
    if (status === 200) {
      const late = answer.rt_ms > limitMs && ("bonus" in quiz.dataset ? ", but too late for the bonus" : ", but late");
      say(body.correct ? `Correct${late || ""}` : "Incorrect", body.correct ? "right" : "wrong");
      drawHistory([...prompt.history, body.correct], prompt.total);
      hint?.classList.remove("veiled");
      prompt = body.next;
    } else if (status === 409 && body) {
      say("Already answered in another tab");
      prompt = body;
    } else {
      return;
    }
    show(onward);
    await pressed([onward], performance.now());
  }
}

element("begin").disabled = false;
pressed([element("begin")]).then(async () => {
  const { status, body } = await send("start", {});
  if (status === 200 && body) {
    await openQuiz(body);
    await play(body);
  }
  // Wait for the server, or a dropped connection would leave the browser's own error page here.
  await persist(quiz.dataset.run, {}, (response) => response.text());
  location.replace(quiz.dataset.run);
});
