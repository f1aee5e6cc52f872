// Starts the editor, and works the top bar and the list of files.

import "./dialogs.js";
import "./form.js";
import "./picker.js";
import "./pictures.js";
import { byId, on } from "./elements.js";
import { request, watchTheFolder } from "./saving.js";

function showFiles(isShown) {
  byId("show-files").ariaExpanded = isShown;
}

function undoOrRedo(event) {
  const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  const hasItsOwnUndo = event.target.closest("dialog, [role=combobox][aria-expanded=true]");
  if (["z", "y"].includes(key) && !event.altKey && !hasItsOwnUndo) {
    event.preventDefault();
    request(key === "y" || event.shiftKey ? "redo" : "undo");
  }
}

on(byId("files"), "click", "[data-file]", button => {
  showFiles(false);
  request("view", { file: button.dataset.file, tab: "form", opened: [] });
});
on(byId("files"), "click", "[data-new]", () => showFiles(false));
on(document, "click", "#show-files", button => showFiles(button.ariaExpanded !== "true"));
on(document, "click", "#skip", () => byId("form").focus());
on(document, "click", "#undo, #redo", button => request(button.id));
document.addEventListener("keydown", undoOrRedo);

const file = decodeURIComponent(location.hash.slice(1)) || document.body.dataset.firstFile;
await request("view", { file });
watchTheFolder();
