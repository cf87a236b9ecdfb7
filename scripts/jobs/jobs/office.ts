import * as settings from "../../survey/subjects/settings.js";
import type { Step } from "../agent.js";
import { atHome, type Job, outputOf, uriOf } from "../job.js";

function flatDocument(kind: "spreadsheet" | "text", body: string): string {
  const spaces = ["office", "table", "text"].map(
    (name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${spaces.join(" ")} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.${kind}">
<office:body><office:${kind}>${body}</office:${kind}></office:body></office:document>`;
}

const paragraph = (text: string | number): string => `<text:p>${text}</text:p>`;

function cell(value: string | number): string {
  const type = typeof value === "number" ? `"float" office:value="${value}"` : '"string"';
  return `<table:table-cell office:value-type=${type}>${paragraph(value)}</table:table-cell>`;
}

const costs = [
  ["Item", "Cost"],
  ["Paper", 12],
  ["Toner", 480],
  ["Stamps", 36],
];
const rows = costs.map((row) => `<table:table-row>${row.map(cell).join("")}</table:table-row>`).join("");
const budget = {
  ...settings.office,
  "budget.fods": flatDocument("spreadsheet", `<table:table table:name="Costs">${rows}</table:table>`),
};
const lines = ["Dear Ms Miller,", "your order has been sent to the Miller office.", "Kind regards"];
const letter = { ...settings.office, "letter.fodt": flatDocument("text", lines.map(paragraph).join("")) };
const timeoutMs = 120_000;
/** Nothing says that a document has been saved, but one that was not would ask before it closes. */
const saveAndClose: Step[] = [
  ["key", { chord: "ctrl+s" }, /\(raw\)/],
  ["close", { app: "libreoffice", timeoutMs }, /confirmed/],
];

export const office: Job[] = [
  {
    name: "sum",
    app: "Calc",
    task: "In ~/budget.fods, put the total of the costs below them, and save.",
    files: budget,
    async work(agent) {
      await agent.run(
        ["open", { uri: uriOf("budget.fods"), timeoutMs }, /budget\.fods/],
        ["read", { target: "table" }, /A1:B4[^]*Stamps/],
      );
      await agent.run(
        ["type", { into: 'cell "B5"', text: "=SUM(B2:B4)", replace: true }, /confirmed/],
        ["read", { target: "table", range: "B5" }, /528/],
        ...saveAndClose,
      );
    },
    isDone: async (lab) => /SUM\(\[\.B2:\.B4\]\)"[^>]*office:value="528"/.test(await outputOf(lab, "cat budget.fods")),
  },
  {
    name: "sort",
    app: "Calc",
    task: "In ~/budget.fods, sort the rows by cost, the highest first, and save.",
    files: budget,
    async work(agent) {
      await agent.run(
        ["open", { uri: uriOf("budget.fods"), timeoutMs }, /budget\.fods/],
        ["read", { target: "table" }, /A1:B4[^]*Stamps/],
        ["find", { target: 'menuitem[name^="sort"]' }, /Sort Descending/],
      );
      await agent.run(
        ["click", { target: 'cell "B2"' }, /B2/],
        ["menu", { path: "Sort Descending" }, /Item[^]*Toner[^]*Stamps[^]*Paper/],
        ...saveAndClose,
      );
    },
    isDone: async (lab) => /Item[^]*Toner[^]*Stamps[^]*Paper/.test(await outputOf(lab, "cat budget.fods")),
  },
  {
    name: "replace",
    app: "Writer",
    task: "In ~/letter.fodt, replace every Miller with Okafor, and save.",
    files: letter,
    async work(agent) {
      await agent.run(
        ["open", { uri: uriOf("letter.fodt"), timeoutMs }, /letter\.fodt/],
        ["key", { chord: "ctrl+h" }, /"Replace All"/],
      );
      await agent.run(
        ["type", { into: agent.ref(/combobox "Find:?"/), text: "Miller" }, /Miller/],
        ["type", { into: agent.ref(/combobox "Replace:?"/), text: "Okafor" }, /Okafor/],
        ["click", { target: 'button "Replace All"' }, /replaced 2/],
        ["click", { target: agent.ref(/button "Close"/) }, { gone: "Find and Replace" }],
        ...saveAndClose,
      );
    },
    isDone: async (lab) => /Ms Okafor[^]*Okafor office/.test(await outputOf(lab, "sed 's/<[^>]*>//g' letter.fodt")),
  },
  {
    name: "pdf",
    app: "Writer",
    task: "Export ~/letter.fodt as a PDF, to ~/offer.pdf.",
    files: letter,
    async work(agent) {
      await agent.run(
        ["open", { uri: uriOf("letter.fodt"), timeoutMs }, /letter\.fodt/],
        ["find", { target: 'button "PDF"' }, /PDF/],
      );
      await agent.call("click", { target: agent.ref(/PDF/) }, /textbox "Name/);
      await agent.run(
        ["type", { into: agent.ref(/textbox "Name/), text: atHome("offer.pdf"), replace: true }, /offer\.pdf/],
        ["key", { chord: "Return" }, { gone: "Export" }],
      );
    },
    isDone: async (lab) => (await outputOf(lab, "head -c 5 offer.pdf")) === "%PDF-",
  },
];
