import { runScenarios } from "./harness/run.js";

runScenarios("x11-composited");
