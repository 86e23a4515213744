import { obtain } from "../../support/collections.js";
import type { Atlas } from "../atlas.js";
import type { LocalState, Need } from "../local-state.js";
import type { OpenModel } from "../open-model.js";
import { outerWalls, refugeAround, wallsIn } from "./refuge.js";
import { type Pose, Routes } from "./routes.js";
import { fringeOf, lookoutFor } from "./search.js";

/** What the agent can reach from where it stands. It holds for one view and one model, and works out each part when it is asked. */
export class MapOutlook {
  /** Answers that the planner keeps meanwhile. */
  readonly memo = new Map<string, unknown>();
  #routes: Routes | undefined;
  #fringe: Map<number, string> | undefined;
  #kinds: Set<string> | undefined;
  #walls: Set<string> | undefined;

  constructor(
    readonly atlas: Atlas,
    readonly model: OpenModel,
    readonly state: LocalState,
    private readonly barred?: ReadonlySet<number>,
  ) {}

  get routes(): Routes {
    this.#routes ??= new Routes(this.atlas, this.model, this.state, this.barred);
    return this.#routes;
  }

  /** The grounds and things on the map. */
  get kinds(): ReadonlySet<string> {
    const { ground, things } = this.atlas;
    this.#kinds ??= new Set(
      [...new Set(ground), ...[...things.values()].map(({ kind }) => kind)].filter((each) => each !== undefined),
    );
    return this.#kinds;
  }

  get walls(): ReadonlySet<string> {
    this.#walls ??= wallsIn(this.model);
    return this.#walls;
  }

  get isSheltered(): boolean {
    return this.#refuge !== undefined;
  }

  get isConfined(): boolean {
    return this.barred !== undefined;
  }

  get #refuge(): ReadonlySet<number> | undefined {
    return this.keep("inside", () => refugeAround(this.atlas, this.model, this.walls));
  }

  /** The same for an agent that will not open the refuge that it is in. It can still dig further in. */
  confined(): MapOutlook {
    const { atlas, model, state, walls } = this;
    return new MapOutlook(atlas, model, state, outerWalls(atlas, this.#refuge ?? new Set(), walls));
  }

  keep<T>(key: string, make: () => T): T {
    return (obtain(this.memo, key, () => [make()]) as [T])[0];
  }

  /** The nearest pose that faces one of some kinds, and meets the needs about what is near. */
  poseFor(facing: readonly string[] | undefined, needs: readonly Need[] = []): Pose | undefined {
    const { atlas } = this;
    const near = needs.flatMap((need) => (need.kind === "near" ? need : []));
    return this.keep(`pose ${facing} ${near.map(({ name, positive }) => name + positive)}`, () => {
      if (near.some(({ name, positive }) => positive && !this.kinds.has(name))) return undefined;
      if (facing && !facing.some((kind) => this.kinds.has(kind))) return undefined;
      const isNear = (cell: number, kind: string): boolean =>
        atlas.around(cell).some((each) => atlas.ground[each] === kind || atlas.things.get(each)?.kind === kind);
      const fits = (cell: number): boolean => near.every(({ name, positive }) => isNear(cell, name) === positive);
      const isTarget = (cell: number): boolean =>
        (facing as readonly string[]).includes(atlas.kindAt(cell) as string) &&
        !(this.barred?.has(cell) && this.routes.clearingOf(cell)?.length === 1);
      if (facing)
        return this.routes.nearest((cell, direction) => isTarget(cell + atlas.offsets[direction]) && fits(cell));
      const cell = this.routes.cells.find(fits);
      return cell === undefined ? undefined : this.routes.arrivalAt(cell);
    });
  }

  /** With no kinds, it is for anything that has not been seen. */
  lookoutFor(kinds: readonly string[]): ReturnType<typeof lookoutFor> {
    return this.keep(`lookout ${kinds}`, () => {
      this.#fringe ??= fringeOf(this.atlas);
      return lookoutFor(kinds, this.atlas, this.model.census, this.routes, this.#fringe);
    });
  }
}
