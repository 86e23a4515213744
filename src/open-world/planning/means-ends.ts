// Plans by means-ends analysis over counts and kinds, so its cost does not grow with the objects on the map.

import { maxBy, sum } from "../../support/collections.js";
import { isWild } from "../census.js";
import { isMet, type Need, printNeed } from "../local-state.js";
import { effortOf, harmfulOf, harmsBy, isBuilding, isStock, type OpenModel, type StepRule } from "../open-model.js";
import { type Leg, legAt, searchFor, seedsOf, taking, waitFor, walkTo } from "./legs.js";
import type { MapOutlook } from "./outlook.js";
import { refugeSiteIn, wallRuleIn } from "./refuge.js";
import { Routes } from "./routes.js";

/** A state to get into, and a step to take there. */
export interface TargetState {
  readonly needs: readonly Need[];
  readonly facing?: readonly string[];
  readonly step?: string;
}

/** What a plan is expected to take in all, in steps, and the legs with which it could begin. */
export interface Course {
  readonly cost: number;
  readonly legs: readonly Leg[];
  /** How much of that would be the same at any other time: the work itself, and replacing what it uses up. */
  readonly wear?: number;
}

/** What a plan has and has built so far, and the rules that it is in the middle of. */
interface PlanLedger {
  readonly stocks: Map<string, number>;
  readonly built: Set<string>;
  readonly open: readonly StepRule[];
}

/** In steps: replacing a unit of a stock, getting to the next source of one, being helpless in the open, and losing a point of a vital value. */
const PRICES = { unit: 3, nextSource: 3, exposure: 100, point: 10 };

const NOTHING: Course = { cost: 0, legs: [] };

function joined(parts: readonly Course[]): Course {
  return {
    cost: sum(parts.map(({ cost }) => cost)),
    legs: parts.flatMap(({ legs }) => legs),
    wear: sum(parts.map(({ wear = 0 }) => wear)),
  };
}

/** The second part cannot begin before the first is done. */
function followed(first: Course, second: Course): Course {
  return { ...joined([first, second]), legs: first.legs.length > 0 ? first.legs : second.legs };
}

/** The points of a vital value that one step is expected to cost, from what a rule has the agent face. */
function harmFacing(model: OpenModel, { facing }: StepRule): number {
  return sum(
    harmsBy(model, "beside").map(({ cause, amount, rate }) =>
      facing?.includes(cause?.name as string) ? -amount * rate : 0,
    ),
  );
}

function courseOf(leg: Leg | undefined): Course | undefined {
  return leg && { cost: leg.cost, legs: [leg] };
}

/** The empty one first. */
function subsetsOf<T>(items: readonly T[]): T[][] {
  return Array.from({ length: 2 ** items.length }, (_, mask) => items.filter((_, i) => (mask >> i) & 1));
}

export function firstLegOf({ legs }: Course): Leg | undefined {
  return maxBy(legs, ({ cost }) => -cost);
}

export class CoursePlanner {
  constructor(private readonly outlook: MapOutlook) {}

  toFulfil(target: TargetState, purpose: string): Course | undefined {
    return this.#fulfil(target, {}, purpose, this.#ledger());
  }

  /** To make a fact true, or to raise a value once. */
  toApplyAny(rules: readonly StepRule[]): Course | undefined {
    return this.#cheapest(
      this.#ledger(),
      rules.map((rule) => (own) => this.#apply(rule, 1, own)),
    );
  }

  /** It has no legs once the agent is in one. */
  toShelter(): Course | undefined {
    const { outlook } = this;
    return outlook.isSheltered ? NOTHING : outlook.keep("refuge", () => this.#shelter());
  }

  #ledger(): PlanLedger {
    return { stocks: new Map(Object.entries(this.outlook.state.values)), built: new Set(), open: [] };
  }

  /** Tries each way on a copy of the ledger, and keeps the best one's. */
  #cheapest(ledger: PlanLedger, ways: readonly ((ledger: PlanLedger) => Course | undefined)[]): Course | undefined {
    if (ways.length === 1) return ways[0](ledger);
    const tried = ways.flatMap((way) => {
      const own = { ...ledger, stocks: new Map(ledger.stocks), built: new Set(ledger.built) };
      const course = way(own);
      return course ? { course, own } : [];
    });
    const best = maxBy(tried, ({ course }) => -course.cost);
    for (const [name, amount] of best?.own.stocks ?? []) ledger.stocks.set(name, amount);
    for (const kind of best?.own.built ?? []) ledger.built.add(kind);
    return best?.course;
  }

  /** @param beside What else must be near when it is applied. */
  #apply(rule: StepRule, times: number, ledger: PlanLedger, beside: readonly Need[] = []): Course | undefined {
    if (ledger.open.includes(rule)) return undefined;
    const { model } = this.outlook;
    const shifts = Object.fromEntries(Object.entries(rule.shifts).map(([name, amount]) => [name, amount * times]));
    const target = { ...rule, needs: [...rule.needs, ...beside] };
    const course = this.#fulfil(target, shifts, rule.name, { ...ledger, open: [...ledger.open, rule] });
    if (!course) return undefined;
    const used = sum(Object.values(shifts).map((amount) => Math.max(0, -amount)));
    const effort = rule.duration ? 1 : times * effortOf(rule) + (times - 1) * PRICES.nextSource;
    const wear = PRICES.unit * used + effort - 1;
    const whole = joined([
      course,
      { cost: 1 + wear + PRICES.point * effort * harmFacing(model, rule), legs: [], wear },
    ]);
    if (!rule.duration || harmfulOf(model, "beside").length === 0) return whole;
    const shelter = this.toShelter();
    return shelter ? followed(shelter, whole) : { ...whole, cost: whole.cost + PRICES.exposure };
  }

  #fulfil(target: TargetState, shifts: StepRule["shifts"], purpose: string, ledger: PlanLedger): Course | undefined {
    const parts: Course[] = [];
    for (const need of target.needs) {
      const part = need.kind === "near" ? NOTHING : this.#meet(need, Math.max(0, -(shifts[need.name] ?? 0)), ledger);
      if (!part) return undefined;
      parts.push(part);
    }
    const stations = target.needs.filter(
      (need) => need.kind === "near" && need.positive && this.#makersOf([need.name]).length > 0,
    );
    const there = this.#cheapest(
      ledger,
      subsetsOf(stations).map((missing) => (own) => this.#getThere(target, missing, purpose, joined(parts), own)),
    );
    for (const [name, amount] of Object.entries(shifts))
      if (amount > 0) ledger.stocks.set(name, (ledger.stocks.get(name) ?? 0) + amount);
    return there;
  }

  /** Builds the missing stations beside the others, once all that it will take has been gathered. */
  #getThere(
    target: TargetState,
    missing: readonly Need[],
    purpose: string,
    gathering: Course,
    ledger: PlanLedger,
  ): Course | undefined {
    const standing = target.needs.filter((need) => need.kind === "near" && !missing.includes(need));
    if (missing.length === 0) {
      const isPlanned = standing.length > 0 && standing.every(({ name }) => ledger.built.has(name));
      const last = isPlanned && gathering.legs.length > 0 ? NOTHING : this.#arrive(target, standing, purpose, ledger);
      return last && followed(gathering, last);
    }
    const builds: Course[] = [];
    const supplies = [gathering];
    for (const { name } of missing) {
      const [maker] = this.#makersOf([name]);
      for (const need of maker.needs.filter(({ kind }) => kind !== "near")) {
        const part = this.#meet(need, Math.max(0, -(maker.shifts[need.name] ?? 0)), ledger);
        if (!part) return undefined;
        supplies.push(part);
      }
      const used = sum(Object.values(maker.shifts).map((amount) => Math.max(0, -amount)));
      const own = [...maker.needs.filter(({ kind }) => kind === "near"), ...standing];
      const build = builds.length > 0 ? NOTHING : this.#arrive(maker, own, maker.name, ledger);
      if (!build) return undefined;
      builds.push(joined([build, { cost: 2 + PRICES.unit * used, legs: [], wear: PRICES.unit * used }]));
      ledger.built.add(name);
    }
    return followed(joined(supplies), joined(builds));
  }

  /** Goes where a step can be taken, or else looks for such a place, or has one grow. */
  #arrive(
    { facing, step }: TargetState,
    near: readonly Need[],
    purpose: string,
    ledger: PlanLedger,
  ): Course | undefined {
    const { outlook } = this;
    const leg = legAt(outlook, facing, near, step, purpose);
    if (leg) return courseOf(leg);
    const sought =
      facing && !outlook.poseFor(facing)
        ? facing
        : near.flatMap((need) =>
            need.kind === "near" && need.positive && !outlook.kinds.has(need.name) ? need.name : [],
          );
    const seeds = seedsOf(outlook, sought);
    if (seeds.length > 0)
      return this.#cheapest(
        ledger,
        seeds.map(
          ([seed, age]) =>
            (own) =>
              this.#grow(seed, age, own),
        ),
      );
    if (sought.some((kind) => isWild(outlook.model.census, kind))) return courseOf(searchFor(outlook, sought));
    return near.length > 0
      ? undefined
      : this.#cheapest(
          ledger,
          this.#makersOf(sought).map((maker) => (own) => this.#apply(maker, 1, own)),
        );
  }

  #grow(seed: string, age: number, ledger: PlanLedger): Course | undefined {
    const waiting = courseOf(waitFor(this.outlook, seed, age));
    if (waiting) return waiting;
    const sowing = this.#cheapest(
      ledger,
      this.#makersOf([seed]).map((maker) => (own) => this.#apply(maker, 1, own)),
    );
    return sowing && { ...sowing, cost: sowing.cost + age };
  }

  #makersOf(kinds: readonly string[]): StepRule[] {
    return this.outlook.model.rules.filter((rule) => isBuilding(rule) && kinds.includes(rule.cell?.name as string));
  }

  /** @param used How much of a value the step will use up. That much is then set aside. */
  #meet(need: Need, used: number, ledger: PlanLedger): Course | undefined {
    const { model, state } = this.outlook;
    const { name } = need;
    if (need.kind === "fact" && !isMet(need, state)) {
      const makers = model.rules.filter(({ adds, deletes }) => (need.positive ? adds : deletes).includes(name));
      return this.#cheapest(
        ledger,
        makers.map((rule) => (own) => this.#apply(rule, 1, own)),
      );
    }
    if (need.kind !== "least") return isMet(need, state) ? NOTHING : undefined;
    const wanted = Math.max(need.bound, used);
    const lacking = wanted - (ledger.stocks.get(name) ?? 0);
    // It may be unable to carry all that the plan takes at once.
    const isFull = isStock(model, name) && state.values[name] >= Math.max(wanted, model.tops.get(name) ?? 0);
    const makers = model.rules.filter(({ shifts }) => shifts[name] > 0);
    const course =
      lacking <= 0 || isFull
        ? NOTHING
        : this.#cheapest(
            ledger,
            makers.map((rule) => (own) => this.#apply(rule, Math.ceil(lacking / rule.shifts[name]), own)),
          );
    ledger.stocks.set(name, Math.max(0, (ledger.stocks.get(name) ?? 0) - used));
    return course;
  }

  #shelter(): Course | undefined {
    const { atlas, model, state, routes, walls } = this.outlook;
    const rule = wallRuleIn(model, walls);
    const site = rule && refugeSiteIn(atlas, routes, walls, rule);
    if (!rule || !site) return undefined;
    const careful = new Routes(atlas, model, state, site.walls);
    const pose = careful.poseAt(site.cell, site.direction);
    if (!pose) return undefined;
    const isDug = [site.cell, site.cell - atlas.offsets[site.direction]].some((cell) =>
      routes
        .clearingOf(cell)
        ?.some(({ shifts }) => rule.needs.every((need) => need.kind === "least" && shifts[need.name] >= need.bound)),
    );
    const supplies =
      isDug || rule.needs.every((need) => isMet(need, state))
        ? NOTHING
        : this.toFulfil({ needs: rule.needs }, rule.needs.map(printNeed).join(" "));
    const leg = pose.cost > 0 ? walkTo({ routes: careful }, pose, "dig in", 1) : taking(rule.step, "wall itself in");
    return supplies && followed(supplies, { cost: site.cost, legs: [leg] });
  }
}
