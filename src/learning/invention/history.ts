import type { Step } from "../../logic/step.js";
import { obtain } from "../../support/collections.js";
import { isPassive, objectsIn, type Role, type Roles } from "./roles.js";

/**
 * All that any invented predicate could make of the steps that bore on one fact: their roles by id, the latest step
 * first, and each role only where it last came.
 */
export type History = readonly (readonly number[])[];

const UNTOUCHED: History = [];

function keyOf(role: Role, args: readonly string[]): string | undefined {
  const objects = objectsIn(role, args);
  return objects && `${role.signature}|${objects.join(" ")}`;
}

/** The history of every possible fact in one episode. A step costs the same however long that is. */
export class Histories {
  readonly #known = new Map<string, History>();
  readonly #counts = new Map<string, number>();

  constructor(private readonly roles: Roles) {}

  /** For each of a step's roles, by slot. */
  before({ operator, args }: Step): (History | undefined)[] {
    return this.roles.of(operator).map((role) => {
      const key = role.nth ? undefined : keyOf(role, args);
      return key === undefined ? undefined : (this.#known.get(key) ?? UNTOUCHED);
    });
  }

  #countUp(key: string): number {
    const count = (this.#counts.get(key) ?? 0) + 1;
    this.#counts.set(key, count);
    return count;
  }

  take({ operator, args }: Step): void {
    const touched = new Map<string, number[]>();
    for (const role of this.roles.of(operator)) {
      const key = isPassive(role) ? undefined : keyOf(role, args);
      if (key !== undefined && (!role.nth || this.#countUp(`${role.id} ${key}`) === role.nth))
        obtain(touched, key, () => []).push(role.id);
    }
    for (const [key, latest] of touched) {
      const history = [latest as readonly number[]];
      for (const earlier of this.#known.get(key) ?? UNTOUCHED) {
        if (!earlier.some((id) => latest.includes(id))) history.push(earlier);
        else if (earlier.some((id) => !latest.includes(id))) history.push(earlier.filter((id) => !latest.includes(id)));
      }
      this.#known.set(key, history);
    }
  }
}
