import { expect, test } from "vitest";
import { checkOcr, ocrOffer } from "../../../src/setup/ocr.js";
import { Machine } from "./home.js";

const withModels = (machine: Machine, ...models: string[]) =>
  machine.program("tesseract", `printf '%s\\n' 'List of available languages:' ${models.join(" ")}`);

test("Tesseract is offered while it is missing, with the session's language", async () => {
  const machine = new Machine(() => ({ LANG: "de_DE.UTF-8" }));
  machine.program("pacman");
  const packages = "tesseract tesseract-data-eng tesseract-data-deu";
  expect(await checkOcr(machine.host)).toMatchObject({ status: "warn", fix: `Run \`sudo pacman -S ${packages}\`.` });
  expect((await ocrOffer(machine.host))?.command).toEqual(`pacman -S --needed --noconfirm ${packages}`.split(" "));
  withModels(machine, "deu", "eng");
  expect(await ocrOffer(machine.host)).toBeNull();
});

test.for([
  [["eng", "fra", "osd"], "C.UTF-8", /model eng\.$/],
  [["eng", "fra"], "fr_CA.UTF-8", /model eng\+fra\.$/],
  [["eng", "script/Latin"], "fr_FR", /model script\/Latin\.$/],
  [["osd"], "C", /not installed/],
] as const)("with the models %j under %s, doctor says %s", async ([models, LANG, message]) => {
  const machine = new Machine(() => ({ LANG }));
  withModels(machine, ...models);
  expect((await checkOcr(machine.host)).message).toMatch(message);
});
