// The other language opens at the section that is being read, or with the same search.
function pointSwitch(event) {
  const link = event.target.closest?.(".switch");
  if (!link) return;
  const sections = [...document.querySelectorAll("article [id^='section-']")];
  const top = (section) => section.getBoundingClientRect().top;
  const begun = sections.filter((section) => top(section) < innerHeight / 3);
  const reading = begun.find((section) => top(section) > 0) ?? begun.at(-1);
  link.hash = scrollY > 0 && reading ? reading.id : "";
  link.search = location.search;
}
for (const type of ["pointerdown", "click"]) document.addEventListener(type, pointSwitch);

// Paper cannot be clicked, so the answers unfold for printing.
let unfolded = [];
window.addEventListener("beforeprint", () => {
  unfolded = [...document.querySelectorAll("article details:not([open], .code)")];
  for (const answer of unfolded) answer.open = true;
});
window.addEventListener("afterprint", () => {
  for (const answer of unfolded) answer.open = false;
});

// A query in the words of search.py's index. Hiragana is mostly grammar, so it counts only where there is nothing else.
window.splitJapanese = (query) => {
  const text = query.normalize("NFKC");
  const runs = text.match(/\w+|[ァ-ヺー一-鿿々]+/g) ?? text.match(/[ぁ-ゖ]+/g) ?? [];
  const pairs = (run) => [...run].slice(1).map((letter, place) => run[place] + letter);
  return runs.flatMap((run) => (/\w/.test(run) || run.length === 1 ? [run] : pairs(run)));
};
