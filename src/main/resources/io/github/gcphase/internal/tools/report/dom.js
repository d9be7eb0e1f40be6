import { plural } from "./format.js";

/** Makes an element from "tag.class.class". Strings become text nodes, so no name is ever markup. */
export function el(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes);
  for (const part of parts.flat(2)) {
    if (part?.constructor === Object) {
      for (const [name, value] of Object.entries(part)) {
        if (name.startsWith("on")) node[name] = value;
        else node.setAttribute(name, value);
      }
    } else if (part) {
      node.append(part);
    }
  }
  return node;
}

export const button = (selector, onclick, ...parts) =>
  el(`button${selector}`, { type: "button", onclick }, parts);

export const section = (id, title, ...parts) => el("section", { id }, el("h2", title), parts);

export const card = (title, note, ...parts) =>
  el(".card", el("h3", title, note && el("small", note)), parts);

/** A horizontal bar that fills a share, from 0 to 1, of its track. */
export const bar = (filled, kind = "young") =>
  el(
    "span.track",
    filled > 0 && el(`span.${kind}`, { style: `width:${Math.min(1, filled) * 100}%` }),
  );

/** Each severity has its own word and shape, so that colour is never needed. */
export const badge = (severity, text = severity) =>
  el(`span.badge.${severityClass(severity)}`, el("i"), text);

export const severityClass = (severity) =>
  ({ CRITICAL: "critical", WARNING: "warning", OK: "ok" })[severity] ?? "info";

/** Hides the rows of a list or a table that have the class "minor" behind a button. */
export function collapsed(node, noun) {
  const hidden = node.querySelectorAll(":scope > .minor, :scope > tbody > .minor").length;
  if (!hidden) return node;
  const more = `Show ${plural(hidden, noun)}`;
  const toggle = button(
    ".link.more",
    () => {
      toggle.textContent = holder.classList.toggle("collapsed") ? more : "Show fewer";
    },
    more,
  );
  const holder = el(".collapsed", node, toggle);
  return holder;
}

/** A heading that starts with ">" is of a column of numbers. */
export function table(headings, rows) {
  const align = (i) => (headings[i].startsWith(">") ? ".number" : "");
  const head = headings.map((text, i) => el(`th${align(i)}`, text.replace(">", "")));
  const body = rows.map((row) =>
    el(
      "tr",
      row.map((cell, i) => el(`td${align(i)}`, cell)),
    ),
  );
  return el("table", el("thead", el("tr", head)), el("tbody", body));
}

export function collapsedTable(headings, rows, isMinor, noun) {
  const node = table(headings, rows);
  node.classList.add("named");
  for (const row of node.tBodies[0].rows)
    row.classList.toggle("minor", isMinor(row.sectionRowIndex));
  return collapsed(node, noun);
}

export const cssColor = (name) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

const KIND_COLORS = {
  YOUNG: "young",
  MIXED: "mixed",
  FULL: "full",
  DEGENERATED: "full",
  DEGENERATED_MINOR: "full",
  SAFEPOINT: "text",
};
export const kindColor = (kind) => KIND_COLORS[kind.toUpperCase()] ?? "other";
