import { obtain } from "./collections.js";

/** Numbers distinct values in the order in which they first come. */
export class Numbering<T extends object> {
  readonly rows: unknown[] = [];
  readonly #byIdentity = new Map<T, number>();
  readonly #byText = new Map<string, number>();

  indexOf(value: T, rowOf: () => unknown = () => value): number {
    return obtain(this.#byIdentity, value, () => {
      const row = rowOf();
      return obtain(this.#byText, JSON.stringify(row), () => this.rows.push(row) - 1);
    });
  }
}
