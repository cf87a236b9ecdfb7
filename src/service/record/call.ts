import type { TruepointError } from "../../contract/errors.js";
import type { Request, StepName } from "../../contract/operations.js";
import type { Caller } from "../../policy/gate.js";

/** Any of the arguments that acts have. */
export type AnyRequest = Partial<
  Request<"click"> &
    Request<"drag"> &
    Request<"scroll"> &
    Request<"key"> &
    Request<"type"> &
    Request<"act"> &
    Request<"menu"> &
    Request<"open"> &
    Request<"workspace">
>;

/** A call whose arguments have been checked. */
export interface Call {
  readonly name: StepName;
  readonly request: AnyRequest;
  readonly caller: Caller;
}

export type Outcome<Result> = { result: Result; error?: undefined } | { result?: undefined; error: TruepointError };
