/* global document */
/** Shows what a page's widgets report, so that it is part of the outcome. */
const recent = [];
export function log(...parts) {
  recent.push(parts.join(" "));
  document.querySelector("#log").textContent = `Events: ${recent.length}, last ${recent.slice(-3).join("; ")}`;
}

export const main = document.querySelector("main");
