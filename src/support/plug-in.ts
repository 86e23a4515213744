import { errorFor, InputError, MidcaError, messageOf } from "./errors.js";

/** A user's code threw. Whoever knows the phase in which it ran turns this into the error that the user sees. */
class PlugInFault extends MidcaError {
  constructor(
    private readonly who: string,
    private readonly thrown: unknown,
  ) {
    super(`${who} failed: ${messageOf(thrown)}`, thrown instanceof MidcaError ? thrown.exitStatus : 2, {
      cause: thrown,
    });
  }

  during(phase: string): MidcaError {
    return errorFor(this.exitStatus, `${this.who} failed in the ${phase} phase: ${messageOf(this.thrown)}`, {
      cause: this.thrown,
    });
  }
}

/** The agent stops on purpose. Whatever code it was in at that moment is not at fault. */
export class Halt extends InputError {}

/** Calls a user's code, so that whatever it throws or rejects with carries its name. */
export function guard<T>(who: string, call: () => T): T {
  const fail = (error: unknown): never => {
    throw error instanceof PlugInFault || error instanceof Halt ? error : new PlugInFault(who, error);
  };
  try {
    const result = call();
    return result instanceof Promise ? (result.catch(fail) as T) : result;
  } catch (error) {
    return fail(error);
  }
}

/** The error to throw for one that was caught in a phase. */
export function placedIn(phase: string, error: unknown): unknown {
  return error instanceof PlugInFault ? error.during(phase) : error;
}

/** An error that names the user's file, unless it is one of ours already. */
export function blame(file: string, what: string, error: unknown): MidcaError {
  return error instanceof MidcaError
    ? error
    : new InputError(`${file}: ${what}: ${messageOf(error)}`, { cause: error });
}
