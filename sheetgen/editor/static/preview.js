// The printed pages, beside the form. Only those in sight are fetched.

import { byId, on } from "./elements.js";
import { ask, state } from "./server.js";

const ZOOMS = [0.5, 0.75, 1, 1.5, 2, 3];
const pages = byId("pages");
let zoom = 1;
let lastView = null;
let wanted = ""; // all that the pages depend on
let made = null;

function say(words) {
  byId("no-page").textContent = words;
  byId("no-page").hidden = !words;
  pages.classList.toggle("old", Boolean(words));
}

// The page in sight comes first, so that the others do not slow it.
async function showPictures() {
  const { key, pages: count } = made;
  const width = Math.ceil(pages.clientWidth * zoom * Math.max(devicePixelRatio, 1.25) / 50) * 50;
  const address = number => `page/${key}/${number}?width=${width}`;
  pages.style.setProperty("--zoom", zoom);
  [...pages.children].slice(count).forEach(picture => picture.remove());
  const inSight = Math.min(state.inSight || 0, count - 1);
  for (let number = 0; number < count; number++) {
    const picture = pages.children[number] ?? pages.appendChild(new Image());
    picture.loading = number === inSight ? "eager" : "lazy";
    picture.alt = `Page ${number + 1} of ${count}`;
  }
  byId("page-count").textContent = count === 1 ? "1 page" : `${count} pages`;
  const first = pages.children[inSight];
  first.src = address(inSight);
  await first.decode().catch(() => null); // a later picture may have taken its place
  if (made?.key === key && first.getAttribute("src") === address(inSight)) {
    [...pages.children].forEach((picture, number) => picture.src = address(number));
  }
}

function showParts(parts) {
  if (!parts.some(([part]) => part === state.part)) {
    state.part = parts[0]?.[0] ?? "";
  }
  const tabs = byId("parts");
  [...tabs.children].slice(parts.length).forEach(button => button.remove());
  parts.forEach(([part, words], number) => {
    const button = tabs.children[number] ?? tabs.appendChild(document.createElement("button"));
    Object.assign(button, { textContent: words, value: part, ariaPressed: part === state.part });
  });
}

export async function showPages(view) {
  lastView = view;
  if (view.parts.length || !pages.children.length) {
    showParts(view.parts);
  }
  const mine = JSON.stringify([view.file, view.pageStamp, state.part, state.options]);
  if (mine === wanted && made) {
    return;
  }
  [wanted, made] = [mine, null];
  pages.ariaBusy = true;
  const answer = view.pageStamp ? await ask("preview") : { problems: [] };
  if (mine !== wanted) {
    return;
  }
  pages.ariaBusy = false;
  if (answer.key) {
    made = answer;
    say("");
    showPictures();
  } else if (answer.problems) {
    const noPage = view.file ? "The page is drawn once the file is mended." : "The sheet will show here.";
    say(answer.problems.join(" ") || noPage);
    if (answer.status === 200) {
      pages.replaceChildren();
    }
    byId("page-count").textContent = "";
  }
}

on(byId("parts"), "click", "button", button => {
  state.part = button.value;
  pages.replaceChildren();
  showPages(lastView);
});
on(byId("preview"), "click", "[data-zoom]", button => {
  const step = Number(button.dataset.zoom);
  zoom = step ? ZOOMS[ZOOMS.indexOf(zoom) + step] ?? zoom : 1;
  if (made) {
    showPictures();
  }
});
pages.addEventListener("scroll", () => {
  const middle = pages.scrollTop + pages.clientHeight / 2;
  state.inSight = Math.floor(pages.children.length * middle / pages.scrollHeight);
});
window.addEventListener("resize", () => made && showPictures());
