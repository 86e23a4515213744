import { type Census, emptyCensus, isWild } from "./census.js";
import { areMet, type LocalState, type Need } from "./local-state.js";
import type { CellChange } from "./local-transition.js";

/** A need that a rule may have or lack, for all that its tries show. */
export interface NeedDoubt {
  readonly need: Need;
  /** The probability that the rule is wrong about it. */
  readonly chance: number;
  /** What must hold for a try to settle it. */
  readonly test: readonly Need[];
  /** Whether the step would work only by chance without it, so that one try settles nothing. */
  readonly isChance?: true;
}

/** What a step does, and when. A step may have several rules, for the kinds that it faces. */
export interface StepRule {
  readonly name: string;
  readonly step: string;
  /** Absent if it works whatever the agent faces. */
  readonly facing?: readonly string[];
  readonly needs: readonly Need[];
  readonly shifts: Readonly<Record<string, number>>;
  readonly adds: readonly string[];
  readonly deletes: readonly string[];
  readonly cell?: CellChange;
  /** How many requests it takes on average, if it runs over several. */
  readonly duration?: number;
  /** How often it was tried with its needs met, and how often it then worked. */
  readonly tries: number;
  readonly times: number;
  readonly doubts: readonly NeedDoubt[];
  /** The probability that what the agent faces does not matter after all. Absent where that is slight. */
  readonly facingDoubt?: number;
  /** The probability that its only change came by itself, and the step had no part in it. Absent where that is slight. */
  readonly coincidence?: number;
  /** The probability that it is exact. */
  readonly confidence: number;
}

/** What sets a process going: a thing `beside` the agent, the ground that it is `on`, an `empty` value, or a step `during` which it runs. */
export interface ProcessCause {
  readonly kind: "beside" | "on" | "empty" | "during";
  readonly name: string;
}

/** A value that changes whatever the agent does. */
export interface Process {
  readonly value: string;
  /** The usual change, and the share of steps in which it comes. */
  readonly amount: number;
  readonly rate: number;
  /** Absent if it is always at work. */
  readonly cause?: ProcessCause;
  /** How many steps the rate rests on. */
  readonly steps: number;
}

/** A condition under which harmful things come more often, with when it first holds in a life, for how long, and how often. */
export interface Peril {
  readonly need: Need;
  readonly first: number;
  readonly lasts: number;
  readonly period?: number;
}

/** Entering `winning` ground ends a life too, but with a reward. */
export type Terrain = "open" | "blocked" | "deadly" | "winning";

/** What an agent believes of an open world. */
export interface OpenModel {
  /** The steps that turn the agent and move it if the way is open, each with its direction. */
  readonly moves: ReadonlyMap<string, number>;
  readonly terrain: ReadonlyMap<string, Terrain>;
  readonly rules: readonly StepRule[];
  readonly processes: readonly Process[];
  /** The names of the changes that have come while the agent only walked or waited. */
  readonly background: ReadonlySet<string>;
  /** The values whose running out ends a life, and the facts that earn a reward. */
  readonly vitals: readonly string[];
  readonly prizes: readonly string[];
  /** The stocks that earn a reward each time that they rise. */
  readonly earners: readonly string[];
  readonly peril?: Peril;
  readonly tops: ReadonlyMap<string, number>;
  readonly census: Census;
}

export const NO_MODEL: OpenModel = {
  moves: new Map(),
  terrain: new Map(),
  rules: [],
  processes: [],
  background: new Set(),
  vitals: [],
  prizes: [],
  earners: [],
  tops: new Map(),
  census: emptyCensus(),
};

export function chanceOf({ times, tries }: StepRule): number {
  return times / tries;
}

/** The requests that it takes to make a rule work once, on average. */
export function effortOf(rule: StepRule): number {
  return (rule.duration ?? 1) / chanceOf(rule);
}

export function ruleFor({ rules }: OpenModel, step: string | undefined, state: LocalState): StepRule | undefined {
  return rules.find(
    (rule) => rule.step === step && (rule.facing?.includes(state.facing) ?? true) && areMet(rule.needs, state),
  );
}

/** The processes that lower a vital value, with a cause of one kind. */
export function harmsBy(
  { processes, vitals }: Pick<OpenModel, "processes" | "vitals">,
  kind: ProcessCause["kind"],
): Process[] {
  return processes.filter(({ value, amount, cause }) => amount < 0 && cause?.kind === kind && vitals.includes(value));
}

/** The names of those causes. */
export function harmfulOf(model: Pick<OpenModel, "processes" | "vitals">, kind: ProcessCause["kind"]): string[] {
  return harmsBy(model, kind).flatMap(({ cause }) => cause?.name ?? []);
}

/** How much a value falls in a step, where nothing special is at work. */
export function drainOf({ processes }: OpenModel, name: string): number {
  const process = processes.find(({ value, amount, cause }) => value === name && amount < 0 && !cause);
  return process ? -process.amount * process.rate : 0;
}

/** Whether a value is one that only the agent's own steps change. */
export function isStock({ background }: Pick<OpenModel, "background">, name: string): boolean {
  return !background.has(`+${name}`) && !background.has(`-${name}`);
}

/** Whether a rule makes a ground or a thing from the agent's stocks. */
export function isBuilding({ cell, shifts }: StepRule): boolean {
  return cell !== undefined && cell.kind !== "gone" && Object.values(shifts).some((amount) => amount < 0);
}

/** The grounds and things that are only there once the agent has built them. */
export function madeKinds({ rules, census }: Pick<OpenModel, "rules" | "census">): string[] {
  return [...new Set(rules.filter(isBuilding).map(({ cell }) => cell?.name as string))].filter(
    (kind) => !isWild(census, kind),
  );
}

/** Such a rule is tried again, and its step still counts as one that has never worked. */
export function mayBeCoincidence({ coincidence = 0 }: StepRule): boolean {
  return coincidence > 0.05;
}
