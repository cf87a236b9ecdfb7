import sharp from "sharp";

export interface Spot {
  x: number;
  y: number;
}

const radius = 17;

function arrow(from: Spot, to: Spot): string {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const along = (distance: number): string =>
    `${from.x + ((to.x - from.x) * distance) / length} ${from.y + ((to.y - from.y) * distance) / length}`;
  return `<path d="M${along(radius + 3)} L${along(length - radius - 5)}" stroke-width="1.5" marker-end="url(#head)"/>`;
}

/** Rings each click, with arrows for their order: numbers would need a font on this machine. */
export async function markClicks(png: Buffer, spots: Spot[]): Promise<Buffer> {
  const { width, height } = await sharp(png).metadata();
  const rings = spots.map(({ x, y }) => `<circle cx="${x}" cy="${y}" r="${radius}" stroke-width="3"/>`);
  const arrows = spots.slice(1).map((to, index) => arrow(spots[index] ?? to, to));
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <marker id="head" viewBox="0 0 8 8" refX="6" refY="4" markerWidth="7" markerHeight="7" orient="auto">
      <path d="M0 0 L8 4 L0 8 Z" fill="#e01b24"/>
    </marker>
    <g fill="none" stroke="#e01b24">${[...arrows, ...rings].join("")}</g>
  </svg>`;
  return sharp(png)
    .composite([{ input: Buffer.from(svg) }])
    .png()
    .toBuffer();
}
