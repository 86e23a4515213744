import type { BuiltInAction, Mind } from "../mind.js";
import type { Life } from "./life.js";

/** A mental action as it is in an open world. It takes the place of the usual one of its name. */
export interface OpenAction extends Omit<BuiltInAction, "run"> {
  run(mind: Mind, life: Life): void | Promise<void>;
}
