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

for (const explorer of document.querySelectorAll(".rocauc-explorer")) explorer.dataset.preventSwipe = "";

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
