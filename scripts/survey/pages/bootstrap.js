import "bootstrap";
import "bootstrap/dist/css/bootstrap.css";
import { log, main } from "./page.js";

const button = (name, more = "") => `<button class="btn btn-primary" ${more}>${name}</button>`;
const opener = (name, kind, id) => button(name, `data-bs-toggle="${kind}" data-bs-target="#${id}"`);
const closer = (kind) => `<button class="btn-close" data-bs-dismiss="${kind}" aria-label="Close"></button>`;
const dropdown = (name, items) => `
  <span class="dropdown">${button(name, 'data-bs-toggle="dropdown" aria-expanded="false"')}
    <span class="dropdown-menu">${items.map((item) => `<button class="dropdown-item">${item}</button>`).join("")}</span>
  </span>`;
const check = (name, type, style = "") => `
  <div class="form-check ${style}"><input class="form-check-input" type="${type}" name="${type}" id="${name}">
  <label class="form-check-label" for="${name}">${name}</label></div>`;
const toggle = (name) => `
  <input type="radio" class="btn-check" name="view" id="${name}">
  <label class="btn btn-outline-primary" for="${name}">${name}</label>`;
const tab = (name, state = "") =>
  `<button class="nav-link ${state}" role="tab" data-bs-toggle="tab" data-bs-target="#${name}">${name}</button>`;
const fold = (name, body) => `
  <div class="accordion-item">
    <button class="accordion-button collapsed" data-bs-toggle="collapse" data-bs-target="#${name}">${name}</button>
    <div id="${name}" class="accordion-collapse collapse" data-bs-parent=".accordion"><p class="m-3">${body}</p></div>
  </div>`;

main.innerHTML = `
  <section>
    <p>${dropdown("Actions", ["Rename", "Duplicate", "Remove"])} ${dropdown("Export", ["Picture", "Table"])}</p>
    <p>${opener("Open dialog", "modal", "modal")} ${opener("Filters", "offcanvas", "drawer")}</p>
    <p>${button("Pinned", 'data-bs-toggle="button" aria-pressed="false"')} ${button("Publish", "disabled")}</p>
    <p class="btn-group">${["Daily", "Weekly", "Yearly"].map(toggle).join("")}</p>
    ${check("Insured", "checkbox")} ${check("Express", "checkbox", "form-switch")}
    ${check("Small", "radio")} ${check("Large", "radio")}
    <input type="range" class="form-range" aria-label="Volume" step="10">
    <select class="form-select" aria-label="Speed"><option>Slow<option>Steady<option>Quick</select>
  </section>
  <section>
    <nav class="nav nav-tabs" role="tablist">${tab("Summary", "active")}${tab("Details")}</nav>
    <div class="tab-content p-3">
      <div class="tab-pane fade show active" id="Summary">Read the <a href="#terms">delivery terms</a> first.</div>
      <div class="tab-pane fade" id="Details">${button("Refresh")}</div>
    </div>
    <div class="accordion">${fold("Shipping", button("Track parcel"))}${fold("Billing", '<a href="#bill">Invoice</a>')}</div>
  </section>
  <section>
    <div class="alert alert-warning alert-dismissible fade show" role="alert">Stock is low. ${closer("alert")}</div>
    <div class="card p-3"><b>Apples</b> Picked today. <a href="#apples" class="stretched-link">See the offer</a></div>
    <div class="form-floating mt-3"><input class="form-control" id="note" placeholder=""><label for="note">Note</label></div>
  </section>
  <div class="modal fade" id="modal" tabindex="-1" aria-label="Confirm order">
    <div class="modal-dialog"><div class="modal-content">
      <div class="modal-header">Confirm order ${closer("modal")}</div>
      <div class="modal-body">${check("Remember", "checkbox")}</div>
      <div class="modal-footer">${["Accept", "Decline"].map((name) => button(name, 'data-bs-dismiss="modal"')).join("")}</div>
    </div></div>
  </div>
  <div class="offcanvas offcanvas-end" id="drawer" tabindex="-1" aria-label="Filter options">
    <div class="offcanvas-header">Filter options ${closer("offcanvas")}</div>
    <div class="offcanvas-body">${check("Ripe", "checkbox")} ${button("Apply")}</div>
  </div>`;

main.addEventListener("click", ({ target }) => {
  const control = target.closest("button, a");
  if (control) log("click", control.textContent);
});
main.addEventListener("change", ({ target }) => log("change", target.id, target.value, target.checked));
