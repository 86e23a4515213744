import type { MentalPatch } from "./events.js";

type Container = Record<string | number, unknown>;

/**
 * The one way in which a state changes, live and in replay. It copies what lies on the patches' paths, once, and shares
 * the rest. Immer does the same at several times the cost, so it only turns a user's recipe into patches.
 * @param freezes Frozen objects are slow to copy, so those that no user sees need not be.
 * @throws Error if a path leads nowhere.
 */
export function patched<T extends object>(root: T, patches: readonly MentalPatch[], freezes: boolean = true): T {
  const copies: object[] = [];
  const own = (value: unknown): Container => {
    if (typeof value !== "object" || value === null) throw new Error("a patch's path leads nowhere");
    if (copies.includes(value)) return value as Container;
    const copy = Array.isArray(value) ? [...value] : { ...value };
    copies.push(copy);
    return copy;
  };
  const next = own(root);
  for (const { op, path, value } of patches) {
    if (path.includes("__proto__")) throw new Error("a patch's path leads nowhere");
    let parent = next;
    for (let i = 0; i < path.length - 1; i++) parent = parent[path[i]] = own(parent[path[i]]);
    change(parent, path[path.length - 1], op, value);
  }
  if (freezes) for (const copy of copies) Object.freeze(copy);
  return next as T;
}

function change(parent: Container, key: string | number, op: MentalPatch["op"], value: unknown): void {
  if (Array.isArray(parent)) {
    const last = op === "add" ? parent.length : parent.length - 1;
    if (!Number.isInteger(key) || Number(key) < 0 || Number(key) > last)
      throw new Error(`a list has no position ${key}`);
    if (op === "add") parent.splice(Number(key), 0, value);
    else if (op === "remove") parent.splice(Number(key), 1);
    else parent[key] = value;
  } else if (op === "remove") delete parent[key];
  else parent[key] = value;
}
