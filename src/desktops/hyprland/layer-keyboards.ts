import type { ReplyTo } from "./replies.js";

/** In the order of the layer-shell protocol's numbers. */
const modes = ["none", "exclusive", "onDemand"] as const;
export type KeyboardMode = (typeof modes)[number];

/** How each layer asks for the keyboard, by its address. It is empty where Hyprland does not say. */
export type LayerKeyboards = ReadonlyMap<string, KeyboardMode>;

/**
 * Only Hyprland's Lua knows, and `eval` hands back nothing but an error's text. The field is `interactivity` up to 0.56.
 * The code has no `;`, `[` or `\`, which a batch would take for its own.
 */
export const keyboardsRequest = [
  'eval local text = "layers"',
  "for _, layer in ipairs(hl.get_layers()) do",
  'text = text .. " " .. layer.address .. "=" .. tostring(layer.keyboard_interactivity or layer.interactivity)',
  "end error(text, 0)",
].join(" ");

export function layerKeyboards(replyTo: ReplyTo): LayerKeyboards {
  const pairs = [...(replyTo(keyboardsRequest) ?? "").matchAll(/ (0x[0-9a-f]+)=([012])\b/g)];
  return new Map(pairs.map(([, address = "", mode]) => [address, modes[Number(mode)] ?? "none"]));
}
