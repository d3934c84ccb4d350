// The quiz. Each trial reads top to bottom: cue, Reveal, (intent,) choice, feedback, Continue.

import { holdPage, persist, recall, remember } from "./page.js";

/** @typedef {{trial: number, total: number, cue: string, choices: string[], history: (boolean | null)[], intent?: string, spent_ms?: number}} Prompt */
/** @typedef {{index: number, time: number, doubtful: boolean}} Press */

const HISTORY_SHOWN = 50;
const PAINT_MS = 4;
const LAG_MS = 250;
const TENTHS_BELOW_MS = 5000;
const TOO_SLOW_MS = 600;
const HINT_SIZES_PX = [16, 15, 14, 13, 12];
const MARKS = Object.entries({ right: true, wrong: false, done: null });
const ARROWS = ["ArrowLeft", "ArrowRight"];

const element = (id) => document.getElementById(id);
const [quiz, reveal, intents, choices, feedback, onward, hint] =
  ["quiz", "reveal", "intents", "choices", "feedback", "continue", "hint"].map(element);
const { run } = quiz.dataset;
const { lastTrial, limitMs, isHard, isResumed, decimalSign } = JSON.parse(quiz.dataset.stretch);
const phrases = JSON.parse(quiz.dataset.phrases);
const intentQuestion = element("intents-label")?.textContent;

const fill = (phrase, values) => phrase.replace(/{(\w+)}/g, (_, name) => values[name]);
const buttonsOf = (group) => [...group.querySelectorAll("button")];
const veil = (part) => part?.classList.add("veiled");

function show(part) {
  part.classList.remove("veiled");
  part.focus({ preventScroll: true });
}

/** Space in the quiz, with the focus on no button that it would press. */
const isLooseSpace = (event) => event.key === " " && !quiz.hidden && !event.target.matches("button:enabled:not(.veiled)");

/** @returns {Promise<{status: number, body: any}>} */
function send(route, message) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(message) };
  return persist(`${run}/${route}`, request, async (response) => ({
    status: response.status,
    body: await response.json(),
  }));
}

/** Sends a trial's intent and answer. If the page is reloaded first, the next one sends them. */
async function deliver(answer, intent, intentSent) {
  remember({ answer, intent });
  await (intentSent ?? (intent && send("intents", intent)));
  const reply = await send("answers", answer);
  remember(null);
  return reply;
}

/**
 * Waits for one of the buttons. Its listeners end with it, so none can reach a later step.
 * @param {HTMLButtonElement[]} buttons
 * @param {number} since Input that was made before this time was not meant for these buttons.
 * @param {AbortSignal} [deadline] Ends the wait with no press.
 * @returns {Promise<Press | null>}
 */
function pressed(buttons, since = 0, deadline) {
  const listening = new AbortController();
  const { signal } = listening;
  return new Promise((resolve) => {
    const end = (press) => {
      listening.abort();
      resolve(press);
    };
    if (deadline?.aborted) return end(null);
    deadline?.addEventListener("abort", () => end(null), { signal });
    const take = (index, event) => {
      const now = performance.now();
      // Some browsers stamp events with 0, or by a clock that stood still during sleep.
      const doubtful = !(Math.abs(now - event.timeStamp) < LAG_MS);
      if (index < 0 || (!doubtful && event.timeStamp < since)) return;
      event.preventDefault();
      end({ index, time: doubtful ? Math.max(now, since) : event.timeStamp, doubtful });
    };
    buttons.forEach((button, index) => button.addEventListener("click", (event) => take(index, event), { signal }));
    const onKey = (event) => {
      if (event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
      if (buttons.length > 1) take(ARROWS.indexOf(event.key), event);
      else if (isLooseSpace(event)) take(0, event);
    };
    addEventListener("keydown", onKey, { signal });
  });
}

function lock(group, chosen) {
  buttonsOf(group).forEach((button, index) => {
    button.disabled = true;
    button.classList.toggle("chosen", index === chosen);
  });
}

/** @param {(boolean | null)[]} history */
function drawHistory(history, total) {
  const strip = element("history");
  const recent = history.slice(-HISTORY_SHOWN);
  for (let index = 0; index < Math.min(total, HISTORY_SHOWN); index++) {
    // Marks are kept, so that the frame with the cue has little else to draw.
    const mark = strip.children[index] ?? strip.appendChild(document.createElement("span"));
    for (const [name, result] of MARKS) mark.classList.toggle(name, recent[index] === result);
  }
  const tally = { score: history.filter(Boolean).length, total: history.length };
  strip.setAttribute("aria-label", fill(history.includes(null) ? phrases.answered : phrases.so_far, tally));
}

/** Sets a long hint in smaller type, until all of it is in view. */
function fitHint() {
  for (const size of hint ? HINT_SIZES_PX : []) {
    hint.style.fontSize = `${size / 16}rem`;
    if (hint.scrollHeight <= hint.clientHeight) break;
  }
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
  addEventListener("resize", fitHint);
  addEventListener("keydown", (event) => isLooseSpace(event) && event.preventDefault());
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}

/** @param {Prompt} prompt */
function drawCue(prompt) {
  element("number").textContent = fill(phrases.number, { number: prompt.trial, total: prompt.total });
  element("cue").textContent = prompt.cue;
  drawHistory(prompt.history, prompt.total);
  for (const group of [intents, choices].filter(Boolean)) {
    buttonsOf(group).forEach((button, index) => {
      Object.assign(button, { textContent: prompt.choices[index], className: "word", disabled: false });
    });
  }
  if (intents) element("intents-label").textContent = intentQuestion;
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
  quiz.scrollTop = 0;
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

/** The time left, rounded up to a step, but never more than the limit. */
function inSeconds(ms, step) {
  const seconds = Math.min(Math.ceil(ms / step) * step, limitMs) / 1000;
  return (step < 1000 && Number.isInteger(seconds) ? `${seconds}.0` : `${seconds}`).replace(".", decimalSign);
}

/**
 * Tells the server when the cue appeared only if the page is left or a soft limit passes, so that a reload
 * gives no new time, and a usual trial takes one request.
 * @param {() => number} spent
 * @returns {{deadline: AbortSignal, stop: () => boolean}} `stop` tells whether the page was hidden.
 */
function countDown(trial, spent) {
  let timer, hidden = false;
  const [step, deadline] = [limitMs < TENTHS_BELOW_MS ? 100 : 1000, new AbortController()];
  const report = () => navigator.sendBeacon(`${run}/shown`, JSON.stringify({ trial, rt_ms: Math.max(0.01, spent()) }));
  const tick = () => {
    const left = limitMs - spent();
    if (left > 0) {
      element("timer").textContent = fill(phrases.time_left, { seconds: inSeconds(left, step) });
      timer = setTimeout(tick, Math.ceil(left % step) || step);
    } else if (isHard) {
      deadline.abort();
    } else {
      element("timer").textContent = phrases.time_over;
      report();
    }
  };
  tick();
  document.onvisibilitychange = window.onpagehide = () => {
    hidden = true;
    report();
  };
  const stop = () => {
    clearTimeout(timer);
    document.onvisibilitychange = window.onpagehide = null;
    return hidden;
  };
  return { deadline: deadline.signal, stop };
}

function say(text, className = "") {
  Object.assign(feedback, { textContent: text, className });
}

/** Sends the mark, and says so if another tab's came first. */
async function sendIntent(intent) {
  const { status, body } = await send("intents", intent);
  if (status !== 409 || body?.trial !== intent.trial) return;
  lock(intents, body.choices.indexOf(body.intent));
  element("intents-label").textContent = phrases.marked_elsewhere;
}

/**
 * Runs one trial, up to the server's reply.
 * @param {Prompt} prompt
 * @param {boolean} interrupted
 */
async function ask(prompt, interrupted) {
  const { trial, spent_ms = 0 } = prompt;
  const clock = await showCue(prompt);
  const countdown = countDown(trial, () => spent_ms + performance.now() - clock.onset);
  const allowed_ms = Math.max(0.01, limitMs - spent_ms);
  let since = clock.onset;

  /** The next press, or null once a hard deadline has passed. Its own time decides, not a timer that may be late. */
  const respond = async (buttons) => {
    const press = await pressed(buttons, since, countdown.deadline);
    if (!press) return null;
    since = press.time;
    interrupted ||= press.doubtful;
    const ms = Math.max(0.01, Math.round((press.time - clock.onset) * 100) / 100);
    return isHard && ms > allowed_ms ? null : { index: press.index, ms };
  };
  const pick = async (group) => {
    show(group);
    const press = await respond(buttonsOf(group));
    lock(group, press?.index);
    return press && { word: prompt.choices[press.index], ms: press.ms };
  };

  let press = await respond([reveal]);
  const reveal_ms = press?.ms;
  veil(reveal);

  let intent, intentSent;
  if (press && prompt.intent) {
    show(intents);
    lock(intents, prompt.choices.indexOf(prompt.intent));
  } else if (press && intents && (press = await pick(intents))) {
    intent = { trial, intent: press.word, rt_ms: press.ms };
    // Not awaited yet: the network must not hold up the choice.
    intentSent = sendIntent(intent);
  }

  press &&= await pick(choices);
  const [choice, rt_ms, hidden] = [press?.word ?? null, press?.ms ?? allowed_ms, countdown.stop()];
  if (!press) sayTooSlow();
  const answer = { trial, choice, rt_ms, reveal_ms, hidden, interrupted, automated: !!navigator.webdriver };
  const delivery = holdPage(deliver(answer, intent, intentSent));
  // A press that just missed the deadline must not land on Continue.
  if (!press) await new Promise((resolve) => setTimeout(resolve, TOO_SLOW_MS));
  return delivery;
}

function sayTooSlow() {
  element("timer").textContent = "";
  say(phrases.too_slow, "slow");
}

/** @param {{correct: boolean | null, late?: boolean}} reply */
function giveFeedback({ correct, late }) {
  if (late && isHard) sayTooSlow();
  else if (correct === null) say(late ? phrases.recorded_late : phrases.recorded);
  else if (correct) say(late ? phrases.late : phrases.yes, "right");
  else say(phrases.no, "wrong");
}

/** @param {Prompt | null} prompt */
async function play(prompt) {
  let wasSeen = isResumed;
  // The trials after the last have other rules, and a page of their own.
  while (prompt?.trial <= lastTrial) {
    const { status, body } = await ask(prompt, wasSeen);
    // After a conflict, the next cue may have been seen in the other tab.
    wasSeen = status === 409;
    if (status === 200) {
      giveFeedback(body);
      drawHistory([...prompt.history, body.correct], prompt.total);
      fitHint();
      hint?.classList.remove("veiled");
      prompt = body.next;
    } else if (status === 409 && body) {
      say(phrases.answered_elsewhere);
      prompt = body;
    } else {
      return;
    }
    show(onward);
    await pressed([onward], performance.now());
  }
}

async function main() {
  document.querySelector(".needs-script").remove();
  const unsent = recall();
  if (unsent?.answer) {
    await deliver(unsent.answer, unsent.intent);
  } else {
    element("begin").disabled = false;
    await pressed([element("begin")]);
    // This reply may be lost or slow, so it must not start the countdown.
    const { status, body } = await send("start", { shown: false });
    if (status === 200 && body?.trial <= lastTrial) {
      await openQuiz(body);
      await play(body);
    }
  }
  // Wait for the server, or a dropped connection would leave the browser's own error page here.
  await persist(run, {}, (response) => response.text());
  location.replace(run);
}

main();
