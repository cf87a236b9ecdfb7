import { findTesseract, languageOf } from "../imaging/text/tesseract.js";
import { type Check, ok, warn } from "../installer/check.js";
import type { Host } from "../installer/host.js";
import type { Program } from "../installer/program.js";
import { type Offer, offerOf } from "./offer.js";
import { howToInstall } from "./programs.js";

const missing = "Tesseract is not installed, so terminals and other windows without a tree cannot be read as text.";

/** With the models for English, and for the session's language. */
function tesseractFor({ env }: Host): Program {
  const own = languageOf(env);
  const and = (prefix: string): string => (own ? ` ${prefix}${own}` : "");
  const packages = {
    pacman: `tesseract tesseract-data-eng${and("tesseract-data-")}`,
    apt: `tesseract-ocr${and("tesseract-ocr-")}`,
    dnf: `tesseract${and("tesseract-langpack-")}`,
  };
  return { name: "tesseract", purpose: "text in windows without a tree", packages };
}

export async function checkOcr(host: Host): Promise<Check> {
  const engine = await findTesseract(host.env);
  if (engine) return ok("ocr", `Tesseract reads windows without a tree, with the model ${engine.model}.`);
  return warn("ocr", missing, howToInstall(host, [tesseractFor(host)]));
}

/** Null if it is installed. */
export async function ocrOffer(host: Host): Promise<Offer | null> {
  if (await findTesseract(host.env)) return null;
  return offerOf(host, [tesseractFor(host)], "Tesseract, to read text in windows without a tree", missing);
}
