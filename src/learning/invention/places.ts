import { obtain } from "../../support/collections.js";

/** Some argument places that take the same objects. */
interface PlaceSort {
  parent?: PlaceSort;
  /** All of them, or else one more than the most that are kept. */
  readonly objects: Set<string>;
}

function rootOf(sort: PlaceSort): PlaceSort {
  if (!sort.parent) return sort;
  sort.parent = rootOf(sort.parent);
  return sort.parent;
}

/** Finds the sorts of actions' arguments, by merging the places that have something in common. */
export class Places {
  readonly #places = new Map<string, PlaceSort>();
  readonly #links = new Map<string, PlaceSort>();

  constructor(private readonly mostKept: number = 0) {}

  sortOf(action: string, place: number): PlaceSort {
    return rootOf(obtain(this.#places, `${action} ${place}`, () => ({ objects: new Set<string>() })));
  }

  /** @param isTelling Whether another place with this object is of the same sort. */
  add(action: string, place: number, object: string, isTelling: boolean = true): void {
    const { objects } = this.sortOf(action, place);
    if (objects.size <= this.mostKept) objects.add(object);
    if (isTelling) this.link(action, place, object);
  }

  /** Merges a place with every other that has this key. */
  link(action: string, place: number, key: string): void {
    const own = this.sortOf(action, place);
    const other = rootOf(obtain(this.#links, key, () => own));
    if (other === own) return;
    own.parent = other;
    for (const object of own.objects) if (other.objects.size <= this.mostKept) other.objects.add(object);
  }
}
