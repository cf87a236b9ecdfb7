import { reading } from "./reading.js";
import { stale } from "./stale.js";

export const elements = [...reading, ...stale];
