// What the form's controls do. Each says in `data-change` what to ask of the server.

import { byId, on, ticked } from "./elements.js";
import { showPassingNotice } from "./notice.js";
import { request, save, saveSoon } from "./saving.js";
import { state } from "./server.js";

const form = byId("form");
const TYPED = "textarea[data-change], input[data-change]:not([type=checkbox], [role=combobox])";

export function changeOf(element, more = {}) {
  return { ...JSON.parse(element.dataset.change), ...more };
}

async function setOpen(id, isOpen) {
  state.opened = state.opened.filter(other => other !== id).concat(isOpen ? [id] : []);
  await request("view");
}

function openersIn(section) {
  return [...section.querySelectorAll(":scope > .rows > .row > .line > .opener")];
}

// Unfolds the row that has just been added, so that it can be filled in.
export async function openLastRow(section) {
  const opener = openersIn(section).at(-1);
  if (opener) {
    foldRowsOf(section);
    await setOpen(opener.id, true);
    const inside = byId(`${opener.id}-inside`);
    const first = inside?.querySelector(":scope > :is(.field, .section)");
    (first?.querySelector(":scope > textarea") ?? inside?.querySelector("input"))?.focus();
  }
}

// A row's id is its place in its list, so the open one must follow it there.
function foldRowsOf(section) {
  const ids = openersIn(section).map(opener => opener.id);
  state.opened = state.opened.filter(id => !ids.includes(id));
}

async function press(button, event) {
  const { action, value } = changeOf(button);
  const isSecondClick = event.detail > 1 && action !== "set";
  if (button.ariaDisabled === "true" || isSecondClick) {
    return;
  }
  const section = button.closest(".section");
  if (section && action === "move") {
    foldRowsOf(section);
    state.opened.push(openersIn(section)[value].id);
  } else if (section && button.matches(".rows > .row > .line > .remove")) {
    foldRowsOf(section);
  }
  const asked = changeOf(button);
  const stepFromThere = () => button.ariaDisabled === "true" ? asked : changeOf(button);
  const isMade = await save(button, button.closest(".steps") ? stepFromThere : () => asked);
  if (isMade && "opensLast" in button.dataset) {
    await openLastRow(section);
  } else if (isMade && action === "move") {
    openersIn(section)[value].focus();
  } else if (document.activeElement === document.body) {
    (section?.querySelector(":scope > .adder") ?? form).focus({ preventScroll: true });
  }
}

function goToLine(button) {
  const text = byId("text");
  const lines = text.value.split("\n").slice(0, Number(button.dataset.line));
  const end = lines.join("\n").length;
  text.setSelectionRange(end - lines.at(-1).length, end);
  text.focus();
}

let adviceNumber = -1;

function goToNextAdvice() {
  const all = form.querySelectorAll(".advice");
  adviceNumber = (adviceNumber + 1) % all.length;
  all[adviceNumber].focus({ preventScroll: true });
  all[adviceNumber].scrollIntoView({ block: "center" });
}

async function deleteFile(button) {
  const name = state.file;
  if (await save(button, () => ({ action: "delete" }))) {
    showPassingNotice(`${name} is deleted. Undo brings it back.`);
  }
}

// A field that is emptied keeps its line in the file until it is left, so that it can be retyped.
let emptied = null;

on(form, "input", TYPED, field => {
  emptied = field.value || field.required ? null : field;
  saveSoon(field, () => changeOf(field, { value: field.value, field: field.id }));
});
on(form, "focusout", TYPED, field => {
  if (field === emptied && !field.value) {
    emptied = null;
    save(field, () => changeOf(field, { action: "remove", field: field.id }));
  }
});
on(form, "change", "select", field => {
  const choice = field.value ? { value: JSON.parse(field.value) } : { action: "remove" };
  save(field, () => changeOf(field, choice));
});
on(form, "change", "[type=checkbox]", box => {
  const group = box.closest(".ticks");
  save(box, () => changeOf(group ?? box, { value: group ? ticked(group) : box.checked }));
});
on(form, "click", "button[data-change]", press);
on(form, "click", "[data-opens]", button => setOpen(button.id, button.ariaExpanded !== "true"));
on(form, "click", "[data-tab]", button => request("view", { tab: button.dataset.tab }));
on(form, "click", "[data-line]", goToLine);
on(form, "click", "#next-advice", goToNextAdvice);
on(form, "click", "#delete", (button, event) => event.detail > 1 || deleteFile(button));
