// Sorts, searches and filters the table of students, and keeps only a page of it in the document.
"use strict";

const PAGE = 200;
const find = (selector) => document.querySelector(selector);
const body = find("tbody"), search = find(".tools input"), group = find(".tools select");
const headings = [...document.querySelectorAll("thead th")];
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
const folded = (text) => text.normalize("NFKC").toLowerCase();
const rows = Array.from(body.querySelectorAll("tr"), (element) => ({ element }));
const cells = (row) => (row.cells ??= Array.from(row.element.cells, (cell) => cell.textContent));

function show(limit = PAGE) {
  const words = folded(search.value).split(/\s+/).filter(Boolean);
  const matching = rows.filter(
    (row) =>
      (!group.value || row.element.dataset.tags.split(" ").includes(group.value)) &&
      words.every((word) => (row.text ??= folded(cells(row).join(" "))).includes(word)),
  );
  body.replaceChildren();
  for (const row of matching.slice(0, limit)) body.append(row.element);
  find(".tools output").textContent = `${matching.length} / ${rows.length}`;
  find("#no-match").hidden = matching.length > 0;
  find("#show-all").hidden = matching.length <= limit;
}

function sort(heading, column) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  // No score is not a low score: those rows go last either way.
  const byNumber = (a, b) => isNaN(a) - isNaN(b) || sign * (a - b) || 0;
  const compare = heading.matches(".n") ? byNumber : (a, b) => sign * collator.compare(a, b);
  rows.sort((a, b) => compare(cells(a)[column], cells(b)[column]));
  show();
}

headings.forEach((heading, column) => {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  button.addEventListener("click", () => sort(heading, column));
  heading.append(button);
});
for (const link of document.querySelectorAll("[data-show]")) {
  link.addEventListener("click", () => {
    search.value = "";
    group.value = link.dataset.show;
    show();
  });
}
search.addEventListener("input", () => show());
group.addEventListener("change", () => show());
find("#show-all").addEventListener("click", () => show(Infinity));
addEventListener("beforeprint", () => show(Infinity));
show();
addEventListener("pageshow", () => show()); // going back restores the search and the filter
document.documentElement.classList.add("js");
