// Sphinx names a defined term's hit by its page alone. Add the section, or the glossary's row.
window.Scorer.score = (hit) => {
  const [, page, anchor, , score, , kind] = hit;
  const place = anchor.replace(/^#(term-)?/, "");
  const heading = Object.keys(Search._index.alltitles).find((title) => title.replace(/\s+/g, "-") === place);
  if (kind === "index" && heading !== page) hit[1] = `${page} > ${heading ?? place.replaceAll("-", " ")}`;
  return score;
};
