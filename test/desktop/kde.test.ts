import { runScenarios } from "./harness/run.js";

runScenarios("kde");
