import { Frame, type LiteralNode, valuesOf } from "../../logic/condition.js";
import { compileJoin, type Join, type Scene } from "../../logic/join.js";
import { EMPTY, Relation } from "../../logic/relation.js";
import { type Step, stepOf } from "../../logic/step.js";
import { clausesOf } from "../../pddl/clauses.js";
import { asLiteral, bind, conjuncts, type Literal, negate, substitute, substituteAtom } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { type Atom, and, atom, type Domain, type Formula, not, type Operator } from "../../pddl/syntax.js";
import { obtain, uniqueBy } from "../../support/collections.js";
import type { Wanted } from "./goal-queue.js";
import { formulaOf, kindOf, literalKey, type Skill } from "./skill.js";

/** Queries read the goals, and a fact that is about to go, as predicates that no domain can have. */
const [GOAL, GOING] = ["(goal)", "(going)"];

/** A skill with objects for its parameters. */
export interface SkillInstance {
  readonly skill: Skill;
  readonly goal: Literal;
  readonly first: { readonly step: Step } | { readonly subgoal: Literal };
}

interface CompiledSkill {
  readonly skill: Skill;
  readonly goal: LiteralNode;
  readonly first: LiteralNode;
  readonly join: Join;
  /** For each need that its step leaves true, the same join, led by that need. */
  readonly byKeptNeed: readonly { readonly kind: string; readonly join: Join }[];
}

const compilations = new WeakMap<Skill, WeakMap<object, CompiledSkill>>();

/** The operator's present precondition counts too, so that a skill never proposes a step that the model forbids. */
function compile(skill: Skill, operator: Operator | undefined): CompiledSkill {
  const { goal, first, parameters } = skill;
  const deed = "step" in first ? first.step : first.subgoal.atom;
  const terms = bind(operator?.parameters ?? [], deed.args);
  const own =
    "step" in first
      ? conjuncts(substitute((operator as Operator).precondition, terms))
      : [negate(formulaOf(first.subgoal))];
  const distinct = skill.distinct.map(
    (pairs): Formula => ({ kind: "or", parts: pairs.map((pair) => not(atom("=", ...pair))) }),
  );
  const frame = new Frame().declare(parameters);
  const wanted = atom(GOAL, ...goal.atom.args);
  const condition = frame.condition(
    and([wanted, ...uniqueBy([...skill.needs.map(formulaOf), ...own], (each) => printFormula(each)), ...distinct]),
  );
  const ledBy = (lead: Atom): Join => compileJoin(frame.slots, condition, frame, frame.literal(lead));
  const undone = new Set(
    (operator ? clausesOf(operator) : []).map(({ atom, positive }) =>
      literalKey({ atom: substituteAtom(atom, terms), positive: !positive }),
    ),
  );
  const kept = operator
    ? own.flatMap((part) => asLiteral(part) ?? []).filter((need) => !undone.has(literalKey(need)))
    : [];
  return {
    skill,
    goal: frame.literal(goal.atom, goal.positive),
    first: frame.literal(deed, "step" in first || first.subgoal.positive),
    join: ledBy(wanted),
    byKeptNeed: kept.map((need) => ({ kind: kindOf(need), join: ledBy(atom(GOING, ...need.atom.args)) })),
  };
}

function literalOf({ predicate, terms, positive }: LiteralNode, environment: string[]): Literal {
  return { atom: atom(predicate, ...valuesOf(terms, environment)), positive };
}

function instanceOf({ skill, goal, first }: CompiledSkill, environment: string[]): SkillInstance {
  return {
    skill,
    goal: literalOf(goal, environment),
    first:
      "step" in skill.first
        ? { step: stepOf(first.predicate, valuesOf(first.terms, environment)) }
        : { subgoal: literalOf(first, environment) },
  };
}

/** Finds the skills that apply in a scene. Those nearest to their goal come first. */
export class Matcher {
  readonly #stepping: CompiledSkill[] = [];
  readonly #deferring: CompiledSkill[] = [];
  readonly #byKeptNeed = new Map<string, [CompiledSkill, Join][]>();
  readonly #scene: Scene;
  #goals: Relation = EMPTY;
  #going: Relation = EMPTY;

  constructor(skills: readonly Skill[], domain: Domain, scene: Scene) {
    const relation = (name: string): Relation =>
      name === GOAL ? this.#goals : name === GOING ? this.#going : scene.facts.relation(name);
    this.#scene = { ...scene, facts: { relation } };
    for (const skill of skills.toSorted(
      (a, b) => a.distance - b.distance || a.parameters.length - b.parameters.length,
    )) {
      const step = "step" in skill.first ? skill.first.step : undefined;
      const operator = domain.operators.find(({ name }) => name === step?.predicate);
      if (step && operator?.parameters.length !== step.args.length) continue;
      const compiled = obtain(
        obtain(compilations, skill, () => new WeakMap()),
        operator ?? skill,
        () => compile(skill, operator),
      );
      (step ? this.#stepping : this.#deferring).push(compiled);
      for (const { kind, join } of compiled.byKeptNeed) obtain(this.#byKeptNeed, kind, () => []).push([compiled, join]);
    }
  }

  /** The best skill that begins with a step, if there is one within some distance. */
  step(wanted: Wanted, within: number = Number.POSITIVE_INFINITY): SkillInstance | undefined {
    for (const compiled of this.#stepping) {
      if (compiled.skill.distance > within) break;
      const [found] = this.#instances(compiled, compiled.join, wanted, 1);
      if (found) return found;
    }
    return undefined;
  }

  /** All that begin with a subgoal. */
  subgoals(wanted: Wanted): SkillInstance[] {
    return this.#deferring.flatMap((each) => this.#instances(each, each.join, wanted, Number.POSITIVE_INFINITY));
  }

  /** A few of each skill whose step needs a literal, and leaves it true. */
  *needing(literal: Literal, wanted: Wanted, most: number): Generator<SkillInstance> {
    for (const [compiled, join] of this.#byKeptNeed.get(kindOf(literal)) ?? []) {
      this.#going = new Relation([literal.atom.args]);
      yield* this.#instances(compiled, join, wanted, most);
    }
  }

  #instances(compiled: CompiledSkill, join: Join, wanted: Wanted, most: number): SkillInstance[] {
    const [found, environment]: [SkillInstance[], string[]] = [[], []];
    this.#goals = wanted.get(kindOf(compiled.skill.goal)) ?? EMPTY;
    if (this.#goals.size > 0)
      join(this.#scene, environment, () => found.push(instanceOf(compiled, environment)) >= most);
    return found;
  }
}
