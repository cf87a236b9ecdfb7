import { operations } from "../../contract/operations.js";
import type { Secrecy } from "../../operations/record/secrecy.js";
import type { Call } from "./call.js";
import type { Trace } from "./trace.js";
import { enteredBy } from "./typed.js";

type Given = Record<string, unknown>;

/** How to keep an act's text out of what a trace says of it. */
export interface Withholding {
  /** To be taken out of this call's result and error too. */
  readonly hidden: string[];
  inArguments(given: Given): Given;
  inSteps(steps: Given[]): Given[];
}

const nothing: Withholding = { hidden: [], inArguments: (given) => given, inSteps: (steps) => steps };
const pasteKeys = /\+\s*(v|insert)$/i;

/** Where one act's text has gone, and so which parts of it a trace must leave out. */
export class EnteredText {
  /** Of the elements that the act aimed at. */
  readonly #aimed = new Set<Secrecy>();
  /** Keys may move the focus, so each part of a typed text has a place of its own. */
  readonly #typed: { text: string; secrecy: Secrecy }[] = [];

  constructor(
    private readonly trace: Trace,
    private readonly call: Call,
  ) {}

  aimedAt(secrecy: Secrecy): void {
    this.#aimed.add(secrecy);
  }

  typed(text: string, secrecy: Secrecy): void {
    const last = this.#typed.at(-1);
    // A long text comes in pieces, and an empty one stands for a key between two fields.
    if (text && last?.text && last.secrecy === secrecy) last.text += text;
    else this.#typed.push({ text, secrecy });
  }

  /** Tells the trace of new passwords. With `unsure`, as after a failure, it is not known where the text was to go. */
  conclude(unsure: boolean): Withholding {
    const { trace, call } = this;
    const text = enteredBy(call.request);
    const { chord, button = "left" } = call.request;
    const earlier = trace.spelled;
    // A look between two keys, or a key that failed, does not end what they spell.
    if (operations[call.name].acts && !unsure) trace.spelled = "";
    const mayPaste = button !== "left" || pasteKeys.test(chord ?? "");
    if (this.#aimed.has("password") && trace.copied && mayPaste) trace.addPassword(trace.copied);
    if (call.name === "copy") trace.copied = text;
    if (text === null || call.name === "copy") return nothing;
    return chord === undefined ? this.#ofText(text, unsure) : this.#ofKey(chord, earlier, text, unsure);
  }

  /** A run of keys becomes one step that types the secret. */
  #ofKey(chord: string, earlier: string, character: string, unsure: boolean): Withholding {
    const { trace } = this;
    const { repeat = 1, down, up, holdMs } = this.call.request;
    const inPassword = this.#aimed.has("password");
    if (unsure) return { ...nothing, hidden: [chord], inArguments: () => ({ chord: trace.secrets.markOf(chord) }) };
    // A key that is held is a game's, and no part of a text.
    if (!inPassword && (this.#aimed.has("plain") || down || up || holdMs)) return nothing;
    trace.spelled = earlier + character.repeat(repeat);
    trace.secrets.extend(earlier, trace.spelled);
    if (inPassword) trace.addPassword(trace.spelled);
    const text = trace.secrets.markOf(trace.spelled);
    const typing = earlier === "" ? [{ action: "type", text }] : [];
    return {
      hidden: [],
      inArguments: () => ({ chord: text }),
      inSteps: (steps) => steps.flatMap((step): Given[] => (step.action === "key" ? typing : [step])),
    };
  }

  #ofText(text: string, unsure: boolean): Withholding {
    // What was not typed by keys was set in the field that the act named.
    const isSet = this.#aimed.has("password") && !this.#typed.some((part) => part.text && part.secrecy === "password");
    const set = isSet ? [{ text: text.replace(/[\r\n].*/s, ""), secrecy: "password" }] : [];
    const parts = [...set, ...this.#typed].filter((part) => part.text && part.secrecy !== "plain");
    for (const part of parts) if (part.secrecy === "password") this.trace.addPassword(part.text);
    const hidden = unsure ? text.split(/[\t\r\n]/).filter(Boolean) : parts.map((part) => part.text);
    if (hidden.length === 0) return nothing;
    const field = this.call.name === "act" ? "value" : "text";
    const marked = this.#marked(text, hidden);
    const inArguments = (given: Given): Given => (field in given ? { ...given, [field]: marked } : given);
    return { hidden, inArguments, inSteps: (steps) => steps.map(inArguments) };
  }

  #marked(text: string, hidden: readonly string[]): string {
    let [done, rest] = ["", text];
    for (const part of hidden) {
      const at = rest.indexOf(part);
      // The keys were not the text as it was written, so all of the rest is taken for secret.
      if (at < 0) return done + this.trace.secrets.markOf(rest);
      done += rest.slice(0, at) + this.trace.secrets.markOf(part);
      rest = rest.slice(at + part.length);
    }
    return done + rest;
  }
}
