/* global document, EventSource, addEventListener, requestAnimationFrame */
const colours = ["#e02020", "#2020e0", "#20a020"];
const [pad, status] = ["pad", "status"].map((id) => document.getElementById(id));
let count = 0;
let sent = Promise.resolve();
let lastFrame = null;
let longestGap = 0;

/** One request at a time keeps the log in order. */
function log(event, value) {
  const body = JSON.stringify({ event, at: Date.now(), value });
  sent = sent.then(() => fetch("/log", { method: "POST", body }));
}

function painted() {
  longestGap = Math.max(longestGap, performance.now() - lastFrame);
  lastFrame = performance.now();
}

function animate() {
  if (lastFrame === null) return;
  painted();
  pad.style.opacity = pad.style.opacity === "1" ? "0.99" : "1";
  setTimeout(() => requestAnimationFrame(animate), 30);
}

addEventListener("click", ({ target }) => {
  if (target.localName !== "button") return;
  log(`click ${target.textContent}`);
  status.textContent = `Entry ${++count} booked`;
  pad.style.background = colours[count % colours.length];
});
addEventListener("input", ({ target }) => (target.type === "checkbox" ? log("toggle") : log("text", target.value)));
addEventListener("scroll", () => log("scroll"));
pad.onpointerdown = () => log("press");
pad.onpointerup = () => log("release");
pad.onpointermove = () => log("move");

new EventSource("/commands").onmessage = ({ data: command }) => {
  if (command === "animate") {
    [lastFrame, longestGap] = [performance.now(), 0];
    animate();
  } else if (command === "rest") {
    painted();
    lastFrame = null;
  }
  log("done", longestGap);
};
