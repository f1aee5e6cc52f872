// The strip under the top bar, for what must not be missed.

import { byId } from "./elements.js";

let isPassing = false;

// `typed` is what could not be saved, so that it can be copied. It stays until it is closed.
export function showNotice(words, typed = "") {
  const box = byId("notice-typed");
  byId("notice-words").textContent = words;
  box.value = [box.value, typed].filter(Boolean).join("\n");
  box.hidden = !box.value;
  byId("notice").hidden = false;
  isPassing = false;
}

// For what is true only until the server next answers.
export function showPassingNotice(words) {
  showNotice(words);
  isPassing = true;
}

export function endPassingNotice() {
  if (isPassing && byId("notice-typed").value) {
    showNotice("This was not saved:");
  } else if (isPassing) {
    close();
  }
}

function close() {
  byId("notice").hidden = true;
  byId("notice-typed").value = "";
}

byId("notice-close").addEventListener("click", close);
