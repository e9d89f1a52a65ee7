// Finds the sections that hold every word typed. Parts of words match too, which also suits text without spaces.

const box = document.querySelector("input[name=q]");
const summary = document.querySelector("main [role=status]");
const JAPANESE = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]/u;
// The nouns of a Japanese phrase: what its particles, endings and punctuation leave.
const NOUNS = /\p{sc=Han}+|[\p{sc=Katakana}ー]+|[!-~]*\w/gu;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// A letter matches its full-width form too. Beside Japanese a space is a matter of taste: ROC曲線 finds ROC 曲線.
function pattern(word) {
  const escaped = (code) => `\\u{${code.toString(16)}}`;
  const letters = [...word].map((letter, place, all) => {
    const code = letter.codePointAt(0);
    const gap = place && JAPANESE.test(all[place - 1] + letter) ? " ?" : "";
    return `${gap}[${escaped(code)}${code < 0x7f ? escaped(code + 0xfee0) : ""}]`;
  });
  return letters.join("");
}

const count = (text, pattern) => text.split(pattern).length - 1;

// A match in the title counts for most, and the whole phrase for more than its scattered words.
// The lesson's name may supply some of the words, but not all, or its every section would be found.
function worth({ page, title, text }, words, phrase) {
  const elsewhere = words.filter((word) => !word.test(`${title} ${text}`));
  if (elsewhere.length === words.length || !elsewhere.every((word) => word.test(page))) return 0;
  const each = [...words, phrase, phrase].map((word) => 10 * word.test(title) + Math.min(count(text, word), 5));
  return each.reduce((total, points) => total + points) + 1 / title.length;
}

function result({ address, page, title, text }, any) {
  const around = JAPANESE.test(text) ? 44 : 90; // Characters shown on each side of a match.
  const atSpace = (place) => (place > 0 ? place + text.slice(place, place + 20).indexOf(" ") + 1 : 0);
  const start = atSpace(text.search(any) - around);
  const end = atSpace(start + 2.5 * around);
  const excerpt = (start ? "…" : "") + text.slice(start, end) + (end < text.length ? "…" : "");
  const marked = excerpt.split(any).map((piece, place) => (place % 2 ? make("mark", {}, piece) : piece));
  return make("li", {}, make("a", { href: address }, title), make("small", {}, page), make("p", {}, ...marked));
}

function find(typed) {
  if (!typed.length) return [];
  const patterns = typed.map(pattern);
  const words = patterns.map((word) => new RegExp(word, "iu"));
  const [phrase, any] = [patterns.join(" ?"), `(${patterns.join("|")})`].map((each) => new RegExp(each, "iu"));
  return window.SECTIONS.map((section) => ({ ...section, worth: worth(section, words, phrase) }))
    .filter((section) => section.worth)
    .sort((one, other) => other.worth - one.worth)
    .map((section) => result(section, any));
}

function search(event) {
  const typed = box.value.normalize("NFKC").trim();
  let found = find(typed.match(/\S+/g) ?? []);
  if (!found.length && event.isComposing) return; // An IME still shows the sound of the word, and not its kanji.
  if (!found.length && JAPANESE.test(typed)) found = find(typed.match(NOUNS) ?? []);
  document.querySelector(".results").replaceChildren(...found);
  const { none, found: some } = summary.dataset;
  summary.textContent = found.length ? some.replace("{count}", found.length) : typed ? none : "";
}

box.value = new URLSearchParams(location.search).get("q") ?? "";
box.addEventListener("input", search);
box.addEventListener("compositionend", search);
window.addEventListener("pageshow", search); // After Back, too, when the browser has put the words back.
