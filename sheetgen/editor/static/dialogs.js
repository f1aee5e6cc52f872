// The dialogs: a new file, a rank-up and printing. The server makes what is in them.

import { byId, on, ticked, update } from "./elements.js";
import { askOnce, request } from "./saving.js";
import { state } from "./server.js";

const dialog = byId("dialog");
const body = byId("dialog-body");
const problem = byId("dialog-problem");
let purpose = "";
let answers = []; // of the rank-up, so far

function showProblems(answer) {
  problem.textContent = answer.problems?.join("\n") ?? "";
  problem.hidden = !answer.problems;
  body.querySelector(".buttons")?.before(problem);
}

// Shows the dialog's next state. If the answer is a new view instead, the dialog's work is done.
async function step(route, more = {}, upload = null) {
  body.inert = true;
  const answer = await askOnce(route, more, upload);
  body.inert = false;
  if (answer.form) {
    dialog.close();
    return answer;
  }
  if (answer.html) {
    body.innerHTML = answer.html;
  } else if (!dialog.open) {
    body.replaceChildren(byId("cannot").content.cloneNode(true));
  }
  showProblems(answer);
  if (!dialog.open) {
    dialog.showModal();
  }
  (body.querySelector("[autofocus]") ?? body.querySelector("button")).focus();
  return answer;
}

function fieldsOf(form) {
  return Object.fromEntries(new FormData(form));
}

async function changeKindOrGame(field) {
  const answer = await askOnce("new-options", fieldsOf(field.form));
  if (answer.html) {
    update(body, answer.html, one => ["name", "byChance"].includes(one.name));
  }
  showProblems(answer);
}

async function changeOption(field) {
  const isFlag = field.type === "checkbox";
  const value = field.matches("fieldset") ? ticked(field) : isFlag ? field.checked : field.value;
  const options = {};
  options[field.dataset.option] = value;
  const answer = await askOnce("print-options", { options });
  showProblems(answer);
  field.setCustomValidity(answer.problems?.join(" ") ?? "");
  if (!answer.problems) {
    Object.assign(state.options, options);
    request("view");
  }
}

function giveAnswer(answer) {
  answers.push(answer);
  step("rank-up", { answers });
}

function searchAnswers(search) {
  const typed = search.value.trim().toLowerCase();
  for (const button of body.querySelectorAll(".answers button")) {
    button.hidden = !button.textContent.toLowerCase().includes(typed);
  }
}

async function submit(form, event) {
  event.preventDefault();
  if (purpose === "new") {
    const answer = await step("new", fieldsOf(form));
    if (answer.form) {
      byId("fields")?.querySelector("input")?.focus();
    }
  } else if (purpose === "print") {
    await step("print", { cards: new FormData(form).getAll("cards") }, byId("since").files[0]);
    byId("download")?.click();
  } else if (event.submitter?.name === "isSure") {
    step("rank-up", { answers, isSure: true });
  } else if (fieldsOf(form).answer?.trim()) {
    giveAnswer(fieldsOf(form).answer.trim());
  } else {
    body.querySelector(".answers button:not([hidden])")?.focus();
  }
}

on(document, "click", "[data-new]", button => {
  purpose = "new";
  step("new-options", { kind: button.dataset.new });
});
on(document, "click", "#print", () => {
  purpose = "print";
  step("print-options");
});
on(document, "click", "#rank-up", () => {
  [purpose, answers] = ["rank-up", []];
  step("rank-up", { answers });
});
on(dialog, "change", "[name=kind], [name=game]", changeKindOrGame);
on(dialog, "change", "[data-option]", changeOption);
on(dialog, "input", "#search", searchAnswers);
on(dialog, "click", "[data-answer]", button => giveAnswer(JSON.parse(button.dataset.answer)));
on(dialog, "click", "[data-goes-back]", () => {
  answers.pop();
  step("rank-up", { answers });
});
on(dialog, "click", "[data-closes]", () => dialog.close());
on(dialog, "submit", "form", submit);
