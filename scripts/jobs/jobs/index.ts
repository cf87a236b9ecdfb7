import type { Job } from "../job.js";
import { files } from "./files.js";
import { graphics } from "./graphics.js";
import { mail } from "./mail.js";
import { office } from "./office.js";
import { settings } from "./settings.js";
import { web } from "./web.js";

export const jobs: Job[] = [...office, ...files, ...settings, ...graphics, ...mail, ...web];
