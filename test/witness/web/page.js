/* global window, document, location, EventSource, requestAnimationFrame, addEventListener */
import { afterLayout, build } from "./widgets.js";

const queue = [];
let sending = false;
let muted = false;

/** One request at a time keeps the log in order. */
async function send(event) {
  queue.push(event);
  if (sending) return;
  sending = true;
  while (queue.length > 0)
    await fetch(`/log${location.search}`, { method: "POST", body: JSON.stringify(queue.splice(0)) });
  sending = false;
}

function sendToTop(event) {
  try {
    window.top.witness(event);
  } catch {
    window.top.postMessage(event, "*");
  }
}

const painted = () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));

async function show(root) {
  document.body.replaceChildren(build(root));
  window.scrollTo(0, 0);
  await Promise.all(afterLayout.splice(0).map((step) => step()));
}

async function obey({ command, spec }) {
  if (command === "sync") return send({ event: "sync" });
  muted = true;
  document.title = spec.title;
  await show(spec.root);
  await painted();
  muted = false;
  return send({ event: "ready" });
}

const report = (error) => void send({ event: "error", message: error.stack });

if (window === window.top) {
  window.witness = (event) => void (muted || send(event));
  addEventListener("message", ({ data }) => data.event && window.witness(data));
  new EventSource(`/commands${location.search}`).onmessage = ({ data }) => obey(JSON.parse(data)).catch(report);
} else {
  window.witness = sendToTop;
  show(JSON.parse(decodeURIComponent(location.hash.slice(1)))).catch(report);
}
