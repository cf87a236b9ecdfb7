// Runs inside a lab desktop: adapter-calls.js MAKER OPTIONS CALLS. It prints each call's outcome, and what was asked, as JSON.
import * as adapters from "truepoint/adapters";

const [maker, { approve, ...options }, calls] = process.argv.slice(2).map((word) => JSON.parse(word));
const asked = [];
const answer = (approval) => asked.push(approval) && approve;
const adapter = adapters[maker]({ ...options, ...(approve !== undefined && { approve: answer }) });
const outcomes = [];
for (const [method, argument] of calls) outcomes.push(await adapter[method](argument).catch((thrown) => ({ thrown })));
console.log(JSON.stringify({ outcomes, asked }));
