// Sends requests one at a time and in order, so that each change is to the file as it was shown.

import { byId } from "./elements.js";
import { endPassingNotice, showNotice, showPassingNotice } from "./notice.js";
import { ask, state } from "./server.js";
import { show, shown } from "./view.js";

const TYPING_DELAY = 120; // milliseconds
const RETRY_DELAY = 1500;
const WATCH_DELAY = 1000;
const KEPT = "What you type stays on this page, and is saved as soon as it can be.";
const STALE = "Another program or another tab changed this file, so it is shown afresh.";

const unsaved = new Set(); // the fields that hold what the file does not
const waiting = new Map(); // each field in which someone is still typing, with its change
let queue = Promise.resolve();
let queued = 0;
let typingTimer = 0;
let conflicts = 0;
let isStalled = false;

function showStatus() {
  const isBusy = queued > 0 || waiting.size > 0;
  const status = isStalled ? "Not saved" : unsaved.size ? "Saving…" : "Saved";
  byId("saved").textContent = state.file ? status : "";
  byId("saved").dataset.status = status;
  byId("form").ariaBusy = isBusy;
}

function takeUnsavedText() {
  const fields = [...unsaved].filter(field => field.matches("textarea, input:not([type])"));
  unsaved.clear();
  waiting.clear();
  return fields.map(field => field.value).join("\n");
}

async function askUntilItPasses(route, more) {
  let answer = await ask(route, more());
  while (answer.mayPass) {
    isStalled = true;
    showStatus();
    showPassingNotice(`Not saved. ${answer.problems.join(" ")} ${KEPT}`);
    await new Promise(resume => setTimeout(resume, RETRY_DELAY));
    answer = await ask(route, more());
  }
  isStalled = false;
  endPassingNotice();
  return answer;
}

function take(answer, keepsFocused) {
  const isFocused = field => field === document.activeElement && keepsFocused;
  const isSearch = field => field.matches(".adder, [aria-expanded=true]");
  if (answer.status === 409) {
    conflicts += 1;
    const typed = takeUnsavedText();
    showNotice(`${STALE} Your last change was not made.`, typed);
    show(answer, isSearch);
  } else if (answer.status !== 200) {
    showNotice(answer.problems.join(" "), takeUnsavedText());
  } else if (answer.form) {
    const typed = answer.file === state.file ? "" : takeUnsavedText();
    if (typed) {
      showNotice(`This was typed as ${state.file} was closing, and is not saved:`, typed);
    }
    show(answer, field => unsaved.has(field) || isFocused(field) || isSearch(field));
  }
}

function inTurn(work) {
  queued += 1;
  showStatus();
  const done = queue.then(work).finally(() => {
    queued -= 1;
    showStatus();
  });
  queue = done.catch(console.error);
  return done;
}

// `makeChange` is called when its turn comes, since the form may have changed by then.
function sendChange(field, makeChange, isTyped) {
  const [conflictsBefore, file] = [conflicts, state.file];
  return inTurn(async () => {
    if (conflicts !== conflictsBefore || state.file !== file) {
      return false;
    }
    let sentValue;
    const answer = await askUntilItPasses("change", () => {
      sentValue = field.value;
      return { change: makeChange() };
    });
    if (answer.status === 200 && field.value === sentValue) {
      unsaved.delete(field);
    }
    take(answer, isTyped);
    return answer.status === 200;
  });
}

function sendWhatIsTyped() {
  clearTimeout(typingTimer);
  for (const [field, makeChange] of waiting) {
    sendChange(field, makeChange, true);
  }
  waiting.clear();
}

// Saves once the typing pauses.
export function saveSoon(field, makeChange) {
  unsaved.add(field);
  waiting.set(field, makeChange);
  clearTimeout(typingTimer);
  typingTimer = setTimeout(sendWhatIsTyped, TYPING_DELAY);
  showStatus();
}

// Gives whether the change was made.
export async function save(field, makeChange) {
  if (isStalled && field.matches("button")) {
    return false; // nothing seems to happen, so it would be pressed again and again
  }
  sendWhatIsTyped();
  unsaved.add(field);
  return sendChange(field, makeChange, false);
}

// For a request that gives a new view: to open a file, to undo, to unfold a row.
export function request(route, more = {}) {
  sendWhatIsTyped();
  return inTurn(async () => take(await askUntilItPasses(route, () => more), false));
}

// For a dialog, which shows its own problems.
export function askOnce(route, more, upload) {
  sendWhatIsTyped();
  return inTurn(async () => {
    const answer = await ask(route, more, upload);
    if (answer.form) {
      take(answer, false);
    }
    return answer;
  });
}

export async function watchTheFolder() {
  const isIdle = () => !queued && !unsaved.size && !document.hidden;
  if (isIdle()) {
    const before = shown.stamp;
    const answer = await ask("stamp");
    if (isIdle() && answer.status === 0) {
      showPassingNotice(`${answer.problems[0]} All that you did is saved. Start it again to go on.`);
    } else if (isIdle() && answer.stamp && answer.stamp !== before && before === shown.stamp) {
      await request("view");
    } else if (isIdle()) {
      endPassingNotice();
    }
  }
  setTimeout(watchTheFolder, WATCH_DELAY);
}

document.addEventListener("visibilitychange", sendWhatIsTyped);
window.addEventListener("beforeunload", event => {
  sendWhatIsTyped();
  if (unsaved.size) {
    event.preventDefault();
  }
});
