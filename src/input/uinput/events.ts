export const EV_KEY = 1;
export const EV_REL = 2;
export const EV_ABS = 3;
export const ABS_X = 0;
export const ABS_Y = 1;
export const REL_HWHEEL = 6;
export const REL_WHEEL = 8;

/** Each axis has this many steps, whatever the monitors, so the device outlives a change of layout. */
export const axisSteps = 2 ** 20;

export type InputEvent = readonly [type: number, code: number, value: number];

/** `struct input_event` on 64-bit Linux. The kernel fills in the time. */
const eventSize = 24;

/** The events, and the zeroed one that ends a frame. */
export function encodeFrame(events: readonly InputEvent[]): Buffer {
  const frame = Buffer.alloc((events.length + 1) * eventSize);
  events.forEach(([type, code, value], index) => {
    frame.writeUInt16LE(type, index * eventSize + 16);
    frame.writeUInt16LE(code, index * eventSize + 18);
    frame.writeInt32LE(value, index * eventSize + 20);
  });
  return frame;
}

/**
 * libinput gives `value * size / axisSteps`; rounding up keeps a point on a pixel's edge within that pixel. The kernel
 * drops a value equal to the `previous` one, even if another device has moved the pointer since, so it is never repeated.
 */
export function axisValue(offset: number, size: number, previous: number): number {
  const value = Math.min(Math.max(Math.ceil((offset * axisSteps) / size), 0), axisSteps - 2);
  return value === previous ? value + 1 : value;
}
