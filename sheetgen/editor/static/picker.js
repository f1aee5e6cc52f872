// The list of choices under a field that searches. The server says what is on it: see offers.py.

import { byId, on } from "./elements.js";
import { changeOf, openLastRow } from "./form.js";
import { save } from "./saving.js";
import { ask } from "./server.js";

const SEARCH_DELAY = 80; // milliseconds
const STEPS = { ArrowDown: 1, ArrowUp: -1 };
const list = byId("offers");
let field = null; // whose list is open
let offers = [];
let active = -1;
let searches = 0;
let lastSearch = Promise.resolve();

function changeFor(input, offer) {
  const change = changeOf(input, { value: offer.value });
  if (input.dataset.adds === "one") {
    change.action = "set";
  } else if (input.dataset.adds === "by name") {
    const value = input.dataset.startsAt || (change.holds === "number" ? "1" : "");
    const holds = change.holds === "text" ? "text" : "number";
    return { ...change, action: "type", path: [...change.path, offer.name], value, holds };
  }
  return change;
}

function ownOffer(input, typed) {
  const isEntry = ["entry", "one"].includes(input.dataset.adds);
  const words = isEntry ? `Write your own “${typed}”…` : `Use “${typed}”`;
  return { name: typed, value: isEntry ? { name: typed, text: "" } : typed, words, isEntry };
}

function itemFor(offer, number) {
  const item = byId("offer").content.firstElementChild.cloneNode(true);
  item.id = `offer-${number}`;
  item.className = offer.words ? "own" : offer.reason ? "refused" : "";
  item.querySelector("b").textContent = offer.words ?? offer.name;
  item.querySelector(".note").textContent = offer.note ?? "";
  item.querySelector(".text").textContent = offer.reason || offer.text || "";
  if (offer.drawing) {
    item.querySelector("img").src = offer.drawing;
  } else {
    item.querySelector("img").remove();
  }
  item.addEventListener("click", () => choose(offer));
  return item;
}

function setActive(number) {
  active = number;
  offers.forEach((_, other) => list.children[other].ariaSelected = other === number);
  field.setAttribute("aria-activedescendant", number < 0 ? "" : `offer-${number}`);
  list.children[number]?.scrollIntoView({ block: "nearest" });
}

function open(input, found, more, typed) {
  field = input;
  const isKnown = found.some(offer => offer.name.toLowerCase() === typed.toLowerCase());
  const own = typed && !isKnown ? [ownOffer(input, typed)] : [];
  offers = found[0]?.is_guess ? [...own, ...found] : [...found, ...own];
  list.replaceChildren(...offers.map(itemFor));
  if (more || !offers.length) {
    const last = document.createElement("li");
    last.role = "presentation";
    last.textContent = more ? `Type to search ${more} more.` : "Type a name, and press Enter.";
    list.append(last);
  }
  const [box, pane] = [input.getBoundingClientRect(), byId("editing")];
  list.style.top = `${box.bottom - pane.getBoundingClientRect().top + pane.scrollTop + 4}px`;
  list.hidden = false;
  list.scrollTo(0, 0);
  list.scrollIntoView({ block: "nearest" });
  input.ariaExpanded = true;
  setActive(typed ? 0 : -1);
}

function close() {
  searches += 1;
  list.hidden = true;
  if (field) {
    field.ariaExpanded = false;
    field.removeAttribute("aria-activedescendant");
  }
  field = null;
}

function search(input, typed) {
  const number = ++searches;
  input.ariaExpanded = true;
  field = input;
  lastSearch = (async () => {
    await new Promise(resume => setTimeout(resume, typed ? SEARCH_DELAY : 0));
    const asked = { offers: input.dataset.offers, typed, change: changeOf(input) };
    const answer = asked.offers && number === searches ? await ask("offers", asked) : {};
    if (number === searches) {
      open(input, answer.offers ?? [], answer.more ?? 0, typed);
    }
  })();
}

async function choose(offer) {
  const input = field;
  const change = changeFor(input, offer);
  const section = input.closest(".section");
  const typed = input.value = offer.name;
  close();
  const isMade = await save(input, () => change);
  if (isMade && input.dataset.adds && input.value === typed) {
    input.value = "";
  }
  if (isMade && offer.isEntry) {
    await openLastRow(section);
  }
}

// What is typed in place of a value is kept when the field is left, as in any other.
function leave(input) {
  const wasOpen = field === input;
  const typed = input.value.trim();
  close();
  if (wasOpen && !input.dataset.adds && typed !== input.defaultValue) {
    const change = changeOf(input, typed ? { value: typed } : { action: "remove" });
    save(input, () => change);
  }
}

async function pressKey(input, event) {
  const step = STEPS[event.key];
  if (step) {
    event.preventDefault();
    if (list.hidden) {
      search(input, input.dataset.adds ? input.value.trim() : "");
    } else {
      setActive(Math.min(Math.max(active + step, 0), offers.length - 1));
    }
  } else if (event.key === "Enter" && !event.isComposing) {
    if (!field && input.dataset.adds) {
      search(input, input.value.trim());
    }
    await lastSearch;
    if (field === input && offers[active]) {
      choose(offers[active]);
    }
  } else if (event.key === "Escape") {
    input.value = input.defaultValue;
    close();
  }
}

const form = byId("form");
on(form, "input", "[role=combobox]", input => search(input, input.value.trim()));
on(form, "click", "[role=combobox]", input => {
  if (field !== input) {
    input.select();
    search(input, input.dataset.adds ? input.value.trim() : "");
  }
});
on(form, "keydown", "[role=combobox]", pressKey);
on(form, "focusout", "[role=combobox]", leave);
list.addEventListener("mousedown", event => event.preventDefault()); // the field keeps the focus
