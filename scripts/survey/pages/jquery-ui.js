/* global document */
import $ from "jquery";
import "./jquery-global.js";
import "jquery-ui/dist/jquery-ui.js";
import "jquery-ui/dist/themes/base/jquery-ui.css";
import { log, main } from "./page.js";

const item = (name, ...inner) => `<li><div>${name}</div>${inner.length ? `<ul>${inner.join("")}</ul>` : ""}</li>`;
const choice = (type, name) => `<label>${name}<input type="${type}" name="${type}" value="${name}"></label>`;

main.innerHTML = `
  <section>
    <ul id="menu" style="width: 160px">
      ${item("Books", item("Novels"), item("Poetry", item("Sonnets"), item("Ballads")))}
      ${item("Music", item("Jazz", item("Bebop"), item("Swing")), item("Opera"))}
      ${item("Garden")}
    </ul>
    <p><button id="open">Open dialog</button> <button>Archive</button> <button disabled>Publish</button></p>
    <p class="group">${["Small", "Medium", "Large"].map((name) => choice("radio", name)).join("")}</p>
    <p class="group">${["Insured", "Express"].map((name) => choice("checkbox", name)).join("")}</p>
    <p><select aria-label="Speed"><option>Slow<option selected>Steady<option>Quick</select></p>
    <p><input id="count" aria-label="Count" value="3" size="4"></p>
    <div id="slider"></div>
  </section>
  <section>
    <div id="tabs">
      <ul><li><a href="#one">Summary</a><li><a href="#two">Details</a><li><a href="#three">History</a></ul>
      <div id="one">Read the <a href="#terms">delivery terms</a> first.</div>
      <div id="two"><button>Refresh</button></div>
      <div id="three">Nothing yet.</div>
    </div>
    <div id="accordion">
      <h3>Shipping</h3><div><button>Track parcel</button></div>
      <h3>Billing</h3><div><a href="#invoice">Latest invoice</a></div>
    </div>
  </section>
  <section><div id="date"></div></section>
  <div id="dialog" title="Confirm order">${choice("checkbox", "Remember")}</div>`;

$("button")
  .button()
  .on("click", (event) => log("button", event.currentTarget.textContent));
$("#menu").menu({ select: (_, { item }) => log("menu", item.children("div").text()) });
$(".group").controlgroup();
$(document).on("change", "input", ({ target }) => log("input", target.value, target.checked));
$("select").selectmenu({ change: (_, { item }) => log("speed", item.value) });
$("#count").spinner({ spin: (_, { value }) => log("count", value) });
$("#slider").slider({ step: 10, change: (_, { value }) => log("slider", value) });
$("#tabs").tabs({ activate: (_, { newTab }) => log("tab", newTab.text()) });
$("#accordion").accordion({ collapsible: true, activate: (_, { newHeader }) => log("panel", newHeader.text()) });
$("#date").datepicker({ defaultDate: new Date(2020, 5, 15), onSelect: (date) => log("date", date) });
const answer = (name) => () => {
  log("dialog", name);
  $("#dialog").dialog("close");
};
$("#dialog").dialog({
  autoOpen: false,
  modal: true,
  buttons: { Accept: answer("accept"), Decline: answer("decline") },
});
$("#open").on("click", () => $("#dialog").dialog("open"));
