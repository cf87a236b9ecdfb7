import type { TruepointError } from "../../contract/errors.js";
import type { AnyRequest, StepName } from "../../contract/operations.js";
import type { Caller } from "../../policy/gate.js";

/** A call whose arguments have been checked. */
export interface Call {
  readonly name: StepName;
  readonly request: AnyRequest;
  readonly caller: Caller;
}

export type Outcome<Result> = { result: Result; error?: undefined } | { result?: undefined; error: TruepointError };
