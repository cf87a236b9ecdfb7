import { runScenarios } from "./harness/run.js";

runScenarios("gnome");
