// Putting a picture in, and framing it.

import { byId, on } from "./elements.js";
import { showNotice } from "./notice.js";
import { askOnce, save, saveSoon } from "./saving.js";

const form = byId("form");

// Gives its path, or nothing if it was refused.
async function upload(file) {
  const answer = await askOnce("upload", {}, file);
  if (!answer.path) {
    showNotice(answer.problems.join(" "));
  }
  return answer.path;
}

async function putIn(picture, file) {
  const value = file && await upload(file);
  if (value) {
    const { path, short } = picture.dataset;
    save(picture, () => ({ action: "set", path: JSON.parse(path), value, short }));
  }
}

async function putInText(text, file) {
  const path = file && await upload(file);
  if (path) {
    text.setRangeText(`\n\n![](${path})\n\n`, text.selectionEnd, text.selectionEnd, "end");
    text.dispatchEvent(new Event("input", { bubbles: true }));
    text.focus();
  }
}

function sliderIn(picture, name) {
  return picture.querySelector(`[name=${name}]`);
}

function frame(slider) {
  const picture = slider.closest(".picture");
  const amount = name => sliderIn(picture, name).valueAsNumber;
  picture.querySelector("circle").setAttribute("cx", `${amount("across")}%`);
  picture.querySelector("circle").setAttribute("cy", `${amount("down")}%`);
  const key = slider.name === "zoom" ? "zoom" : "face";
  saveSoon(slider, () => ({
    action: "set",
    path: [...JSON.parse(picture.dataset.path), key],
    value: key === "zoom" ? amount("zoom") : [amount("across"), amount("down")],
    short: "file",
    field: `${picture.id}-${key}`,
  }));
}

function dragRing(photo, event) {
  if (event.buttons === 1) {
    const box = photo.getBoundingClientRect();
    const [across, down] = ["across", "down"].map(name => sliderIn(photo.parentElement, name));
    across.value = 100 * (event.clientX - box.left) / box.width;
    down.value = 100 * (event.clientY - box.top) / box.height;
    frame(across);
    frame(down);
  }
}

on(form, "change", "[type=file]", async chooser => {
  const [file, text] = [chooser.files[0], byId(chooser.dataset.pictureFor)];
  await (text ? putInText(text, file) : putIn(chooser.closest(".picture"), file));
  chooser.value = "";
});
on(form, "input", ".picture [type=range]", frame);
on(form, "pointerdown", ".photo", dragRing);
on(form, "pointermove", ".photo", dragRing);

// A picture can be dropped anywhere, and never takes the place of the editor.
document.addEventListener("dragover", event => {
  if (event.dataTransfer.types.includes("Files")) {
    event.preventDefault();
  }
});
document.addEventListener("drop", event => {
  const [file] = event.dataTransfer.files;
  const picture = event.target.closest(".picture") ?? form.querySelector("#fields > * > .picture");
  if (file) {
    event.preventDefault();
    const text = byId(event.target.closest(".field")?.querySelector("[type=file]")?.dataset.pictureFor);
    if (text) {
      putInText(text, file);
    } else if (picture) {
      putIn(picture, file);
    }
  }
});
