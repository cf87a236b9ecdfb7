import { charge } from "./charge.js";
import { gestures } from "./gestures.js";
import { typing } from "./typing.js";

export const input = [...gestures, ...typing, ...charge];
