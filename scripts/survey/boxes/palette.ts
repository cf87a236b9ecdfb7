export const levels = [0x28, 0x58, 0x88, 0xb8, 0xe8];

const hex = (channels: number[]): string => `#${channels.map((level) => level.toString(16)).join("")}`;

/** Every mix of the levels, in the order of their index in a picture. */
export const mixes = levels.flatMap((red) => levels.flatMap((green) => levels.map((blue) => [red, green, blue])));

export const colourAt = (index: number): string => hex(mixes[index] ?? []);

/** Flat colours that no theme uses: the greys and their neighbours are left out. */
export const palette = mixes.filter((mix) => Math.max(...mix) - Math.min(...mix) > 0x30).map(hex);
