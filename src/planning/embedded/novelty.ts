import { obtain } from "../../support/collections.js";
import type { Space } from "./space.js";

/** Novelty (Lipovetzky and Geffner, 2017): does a state have a fact that no earlier state of its partition had? */
export class Novelty {
  readonly #seen = new Map<number, Set<number>>();

  isNovel(space: Space, partition: number): boolean {
    const seen = obtain(this.#seen, partition, () => new Set());
    const before = seen.size;
    for (let i = 0; i < space.trueCount; i++) seen.add(space.trueFacts[i]);
    return seen.size > before;
  }
}
