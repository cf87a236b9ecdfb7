import sharp from "sharp";
import { type Box, type WidgetSpec, widget } from "./widget.js";

export const button = (name: string, box: Box = [10, 10, 80, 30], spec: WidgetSpec = {}) =>
  widget("button", name, { box, ...spec });

export const label = (text: string, box: Box) => widget("label", text, { box, text });

export const refused = (kind: string, sent = "no") => ({ kind, sent });

export const kindsOf = ({ warnings = [] }: { warnings?: { kind: string }[] }) => warnings.map(({ kind }) => kind);

/** The greys that a picture has. */
export async function greysIn({ base64 }: { base64: string }) {
  return new Set(await sharp(Buffer.from(base64, "base64")).raw().toBuffer());
}
