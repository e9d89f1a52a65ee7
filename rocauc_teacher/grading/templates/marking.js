// A mark lives in three places: this browser, the files that "Save marks" downloads, and the next page that is made
// from those files. Each carries the time at which it was given, and everywhere the latest one wins.
const { stem, marks } = JSON.parse(document.getElementById("saved").textContent);
const cards = [...document.querySelectorAll("article[data-key]")];
const inFiles = structuredClone(marks);
const timeOf = (given) => given?.time ?? 0;
// An answer has several keys, since its author may have been known by another name when it was marked.
const keysOf = (card) => JSON.parse(card.dataset.keys);
const later = (first, second) => (timeOf(second) > timeOf(first) ? second : first);
const markOf = (card) => Object.keys(keysOf(card)).reduce((given, key) => later(given, marks[key]), undefined);
const isMarked = (card) => (markOf(card)?.mark ?? null) !== null || "empty" in card.dataset;
const unsaved = () => Object.keys(marks).filter((key) => timeOf(marks[key]) > timeOf(inFiles[key])).length;

function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    document.getElementById("no-storage").hidden = false;
  }
}

// By author, not by answer, so that a mark for an answer since replaced is saved too, and can be pointed out.
function recall() {
  const authors = new Set(cards.flatMap((card) => Object.values(keysOf(card))));
  withStorage((storage) => {
    for (const name of Object.keys(storage).filter((each) => each.startsWith("rocauc-mark:"))) {
      const [key, given] = [name.split(":")[1], JSON.parse(storage.getItem(name))];
      if (!authors.has(given.author)) continue;
      marks[key] = later(marks[key], given);
      if (Number(storage.getItem(`rocauc-saved:${key}`)) === given.time) inFiles[key] = later(inFiles[key], given);
    }
  });
  show();
}

function show(beingEdited) {
  for (const card of cards) {
    const given = markOf(card);
    if (given && card !== beingEdited) {
      const { mark, comment } = card.querySelector("form").elements;
      mark.value = String(given.mark);
      comment.value = given.comment;
    }
    card.classList.toggle("marked", isMarked(card));
  }
  const progress = document.getElementById("progress");
  const counts = { marked: cards.filter(isMarked).length, answers: cards.length, unsaved: unsaved() };
  const sentence = counts.unsaved ? progress.dataset.someUnsaved : progress.dataset.allSaved;
  progress.textContent = sentence.replace(/\{(\w+)\}/g, (_, name) => counts[name]);
}

function note(card) {
  const { key, author } = card.dataset;
  const { mark, comment } = card.querySelector("form").elements;
  const time = Math.max(Date.now(), timeOf(markOf(card)) + 1); // Another computer's clock may be ahead of this one.
  marks[key] = { author, mark: mark.value === "" ? null : Number(mark.value), comment: comment.value, time };
  withStorage((storage) => storage.setItem(`rocauc-mark:${key}`, JSON.stringify(marks[key])));
  show(card);
}

function save() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify({ marks }, null, 1)], { type: "application/json" }));
  link.download = `${stem}_marks_${new Date().toISOString().slice(0, 19).replaceAll(":", "")}.json`;
  link.click();
  Object.assign(inFiles, marks);
  withStorage((storage) => {
    for (const [key, given] of Object.entries(marks)) storage.setItem(`rocauc-saved:${key}`, given.time);
  });
  show();
}

function goToUnmarked() {
  const card = cards.find((each) => !isMarked(each));
  card?.scrollIntoView();
  card?.querySelector("input").focus({ preventScroll: true });
}

for (const card of cards) {
  card.addEventListener("input", () => note(card));
  card.addEventListener("submit", (event) => event.preventDefault());
}
document.getElementById("save").addEventListener("click", save);
document.getElementById("next").addEventListener("click", goToUnmarked);
addEventListener("storage", recall); // The same page, open in another tab.
addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());
recall();
