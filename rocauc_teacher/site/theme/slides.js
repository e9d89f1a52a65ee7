// On a squarer screen the slides are taller, and the figures take the extra room.
const height = () => Math.round(Math.min(Math.max((1280 * innerHeight) / innerWidth, 720), 960));
window.addEventListener("resize", () => window.Reveal.configure({ height: height() }));

window.Reveal.initialize({
  width: 1280,
  height: height(),
  margin: 0,
  maxScale: 6,
  display: "flex",
  center: false,
  hash: true,
  slideNumber: "c/t",
  transition: "none",
  controlsTutorial: false,
  scrollActivationWidth: null,
  plugins: [window.RevealNotes],
});

const explorers = [...document.querySelectorAll(".rocauc-explorer")];
for (const explorer of explorers) explorer.dataset.preventSwipe = "";

// An explorer keeps the keys to itself. But only a slider needs the arrows, and a clicker must always turn the page.
window.addEventListener(
  "keydown",
  (event) => {
    const control = event.target.closest(".rocauc-explorer :is(input, button)");
    const movesTheSlider = control?.matches("input") && /^(Arrow\w+|Home|End)$/.test(event.key);
    if (!control || movesTheSlider || ["Tab", "Enter", "Shift"].includes(event.key)) return;
    event.stopPropagation();
    control.blur();
    if (!document.body.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
  },
  { capture: true },
);
window.Reveal.on("slidechanged", () => document.activeElement.blur());

// The other language opens at this slide, with as much of it shown.
function pointSwitches() {
  for (const link of document.querySelectorAll(".switch")) link.hash = window.Reveal.getSlidePath();
}
for (const change of ["ready", "slidechanged", "fragmentshown", "fragmenthidden"]) window.Reveal.on(change, pointSwitches);

// The speaker's window holds two more copies of this deck, in frames. Each tells the projector's copy of any explorer
// that moves, and that tells the others. They use messages, since pages opened from disk may share nothing else.
const projector = window.parent !== window && location.search.includes("receiver") ? window.parent.opener : null;
const copies = new Set(projector ? [projector] : []);
const positions = {};

function share(moved, source) {
  Object.assign(positions, moved);
  for (const copy of copies) if (copy !== source) copy.postMessage(JSON.stringify({ explorers: moved }), "*");
}

explorers.forEach((explorer, k) => {
  explorer.addEventListener("rocauc-moved", (event) => share({ [k]: event.detail }));
});
// A frame keeps making itself known, in case the projector's page is reloaded.
const greet = () => projector.postMessage(JSON.stringify({ explorers: positions, isGreeting: true }), "*");
if (projector) window.addEventListener("load", () => setInterval(greet, 500));
window.addEventListener("message", ({ source, data }) => {
  const speaker = source?.parent;
  if (source !== projector && speaker?.opener !== window) return;
  const { explorers: moved, isGreeting } = JSON.parse(data);
  const isNew = !copies.has(source);
  if (!moved || (isGreeting && !isNew)) return;
  for (const [k, detail] of Object.entries(moved)) explorers[k].dispatchEvent(new CustomEvent("rocauc-move", { detail }));
  share(moved, source);
  if (isNew) welcome(source, speaker);
});

function welcome(copy, speaker) {
  copies.add(copy);
  copy.postMessage(JSON.stringify({ explorers: positions }), "*");
  try {
    translate(speaker.document);
  } catch (error) {
    if (error.name !== "SecurityError") throw error; // From disk, only the page that opened it may, and that page has.
  }
}

// reveal.js writes the speaker's window in English alone.
function translate(page) {
  const { title, labels } = JSON.parse(document.querySelector("#speakers-words").textContent);
  page.documentElement.lang = document.documentElement.lang;
  page.title = title;
  for (const [selector, words] of Object.entries(labels)) page.querySelector(selector)?.firstChild?.replaceWith(words);
  const layouts = page.querySelector(".speaker-layout-dropdown");
  layouts.onchange = () => page.querySelector(".speaker-layout-label").replaceChildren(layouts.selectedOptions[0].text);
  layouts.onchange();
}
