import { asTruepointError, messageOf } from "../../contract/errors.js";
import { type JournalEntry, journalVersion } from "../../contract/journal.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Warning } from "../../contract/results/common.js";
import type { Call, Outcome } from "./call.js";
import { factsOf } from "./journal-entry.js";
import { TypedTexts } from "./typed.js";

/** Writes down every act on one desktop, also those that fail or are refused. */
export class Journal {
  readonly #typed = new TypedTexts();
  #atDropDown = false;
  #failing = false;

  constructor(
    private readonly desktop: string,
    private readonly append: (entry: JournalEntry) => void,
  ) {}

  /** Settles as `act` does, once that has its entry. */
  async around(call: Call, act: () => Promise<ActResult>): Promise<ActResult> {
    const started = performance.now();
    let result: ActResult;
    try {
      result = await act();
    } catch (error) {
      this.#write(call, { error: asTruepointError(error) }, started);
      throw error;
    }
    const warning = this.#write(call, { result }, started);
    return warning ? { ...result, warnings: [...result.warnings, warning] } : result;
  }

  /** An act that has been made does not fail because the disk is full. The first of a run of failures is told. */
  #write(call: Call, outcome: Outcome<ActResult>, started: number): Warning | null {
    try {
      this.#typed.note(call.request);
      const earlier = { repeatsTyping: (name: string) => this.#typed.isRepeatedIn(name), atDropDown: this.#atDropDown };
      const facts = factsOf(call, outcome, earlier);
      if (outcome.result) this.#atDropDown = facts.control?.role === "combobox";
      const [time, durationMs] = [new Date().toISOString(), Math.round(performance.now() - started)];
      this.append({ version: journalVersion, time, durationMs, desktop: this.desktop, ...facts });
      this.#failing = false;
      return null;
    } catch (error) {
      if (this.#failing) return null;
      this.#failing = outcome.result !== undefined;
      const message = `Acts are not being written to the journal: ${messageOf(error)}. Tell the person.`;
      return { kind: "not_recorded", message };
    }
  }
}
