import type { Bounds, ElementInfo } from "../../../src/contract/results/common.js";
import { area, edgeError, intersection, overhang } from "../rectangles.js";
import type { Measured } from "../subjects/subject.js";
import { unchecked } from "./measured.js";
import type { Patch } from "./patches.js";

const markers = [
  {
    colour: "#28e828",
    nodes: ["button", "checkbutton", "radiobutton", "switch"],
    roles: ["button", "link", "checkbox", "radio", "switch"],
  },
  { colour: "#e8e828", nodes: ["entry"], roles: ["textbox"] },
  { colour: "#28e8e8", nodes: ["scale"], roles: ["slider"] },
  { colour: "#e82828", nodes: ["tab"], roles: ["tab"] },
  { colour: "#e828e8", nodes: ["combobox", "dropdown"], roles: ["combobox"] },
  { colour: "#8828e8", nodes: ["spinbutton"], roles: ["spinbutton"] },
];

/** A rim keeps the fills of controls that touch apart. */
const rim = 2;

const bare = "border-color: transparent; border-image: none; box-shadow: none; color: transparent; transition: none;";
const fill = (colour: string): string => `
  background-color: black; background-image: linear-gradient(${colour}, ${colour}); background-repeat: no-repeat;
  background-size: calc(100% - ${2 * rim}px) calc(100% - ${2 * rim}px); background-position: ${rim}px ${rim}px;
  background-origin: border-box; background-clip: border-box; border-radius: 0; opacity: 1; outline-style: none;`;

/** A user style sheet that fills each control's border box, and sets nothing that has a size. */
export function markerCss(version: 3 | 4): string {
  const unfiltered = version === 4 ? "filter: none;" : "";
  const insides = markers.flatMap(({ nodes }) => nodes.map((node) => `${node} *`));
  return [
    ...markers.map(({ colour, nodes }) => `${nodes.join(", ")} { ${bare} ${fill(colour)} ${unfiltered} }`),
    `${insides.join(", ")} { ${bare} background: none; opacity: 0; }`,
  ].join("\n");
}

/** Compares a box with the marker of its kind that it shares most with. */
export function compareWithMarkers(element: ElementInfo, patches: Patch[]): Measured {
  const { bounds, role, visibility } = element;
  const colour = markers.find(({ roles }) => roles.includes(role))?.colour;
  if (!bounds) return unchecked(element);
  const shared = (box: Bounds): number => {
    const common = intersection(box, bounds);
    return common ? area(common) / Math.max(area(box), area(bounds)) : 0;
  };
  const [drawn] = patches
    .filter((patch) => patch.colour === colour)
    .map(({ box }) => ({ x: box.x - rim, y: box.y - rim, width: box.width + 2 * rim, height: box.height + 2 * rim }))
    // A control inside another has no marker, and merely touches its neighbour's.
    .filter((box) => shared(box) > 0.1)
    .sort((a, b) => shared(b) - shared(a));
  if (!drawn) return unchecked(element);
  const checked = visibility === "visible";
  return { ...unchecked(element), drawn, checked, error: checked ? edgeError(bounds, drawn) : overhang(drawn, bounds) };
}
