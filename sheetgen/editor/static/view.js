// Shows what the server sends after each request: see views.py.

import { byId, update } from "./elements.js";
import { showPages } from "./preview.js";
import { state } from "./server.js";

export const shown = { stamp: "", files: "" };

export function show(view, keepsValue) {
  if (view.file !== state.file) {
    Object.assign(state, { opened: [], part: "" });
    byId("form").replaceChildren();
    byId("editing").scrollTo(0, 0);
    byId("pages").replaceChildren();
    history.replaceState(null, "", `#${encodeURIComponent(view.file)}`);
  }
  Object.assign(state, { file: view.file, version: view.version, tab: view.tab });
  showPages(view);
  update(byId("form"), view.form, keepsValue);
  if (view.files !== shown.files) {
    update(byId("files"), view.files);
  }
  Object.assign(shown, { stamp: view.stamp, files: view.files });
  byId("file-name").textContent = view.file;
  byId("summary").textContent = view.summary;
  byId("undo").disabled = !view.canUndo;
  byId("redo").disabled = !view.canRedo;
  byId("print").disabled = !view.file;
}
