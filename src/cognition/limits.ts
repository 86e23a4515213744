import { printClauses } from "../learning/model/rules.js";
import { BUILT_IN_EXPLANATIONS } from "../learning/proposers/all.js";
import { hazardsOf, threatsTo } from "../learning/safety/hazards.js";
import { avoidanceOf, type Sign, timesOf } from "../learning/safety/signs.js";
import { breachesBetween, constraintsOf, keptIn } from "../logic/constraints.js";
import type { Dynamics } from "../logic/dynamics.js";
import { atomOf, type State, textOf } from "../logic/state.js";
import type { Step } from "../logic/step.js";
import { withEffect } from "../pddl/chance.js";
import { type EffectClause, effectsOf } from "../pddl/clauses.js";
import { conjuncts, isVariable, matchesLiteral, namesOf } from "../pddl/formulas.js";
import { printFormula, printTyped } from "../pddl/print.js";
import { requirementsWith } from "../pddl/requirements.js";
import { type Atom, and, atom, type Domain, type Formula, not, type Operator, type Problem } from "../pddl/syntax.js";
import { viewOf } from "../pddl/views.js";
import { didYouMean, InputError, wrongArity } from "../support/errors.js";
import type { Knowledge } from "./knowledge.js";
import type { DomainKnowledge, FullSettings } from "./settings.js";

/** A change that has done harm so often is not put to the test again. */
export const HARMS_TO_CONFIRM = 3;

/** The precondition that rules out the steps which fit a pattern. */
function outside(pattern: Atom, { parameters }: Operator): Formula {
  const names = namesOf(parameters);
  return not(
    and(
      pattern.args.flatMap((term, i) => {
        const same = isVariable(term) ? names[pattern.args.indexOf(term)] : term;
        return same === names[i] ? [] : atom("=", names[i], same);
      }),
    ),
  );
}

/** What the limits need of the agent's mind. */
interface LimitsInputs {
  readonly settings: FullSettings;
  readonly told: DomainKnowledge;
  readonly knowledge: Knowledge;
  readonly model: Domain;
  readonly problem: Problem;
  readonly dynamics: Dynamics;
  wary(goals: readonly Formula[]): Dynamics;
}

/** What an agent must keep to: the constraints and forbidden steps that its user has set, and the dead ends that it has found. */
export class AgentLimits {
  readonly #patterns: readonly Atom[];
  readonly #hazards = new WeakMap<Operator, { readonly key: string; readonly clauses: readonly EffectClause[] }>();

  constructor(private readonly mind: LimitsInputs) {
    this.#patterns = mind.settings.never?.map(atomOf) ?? [];
  }

  /** The user's. */
  get constraints(): Formula[] {
    const { model, problem, told } = this.mind;
    return [...constraintsOf(model, problem), ...told.constraints];
  }

  /** The changes that have lost an episode or cost reward, the least sure last. */
  get harms(): Sign[] {
    return this.mind.knowledge.signs.all.filter(({ of }) => of !== "gain").sort((a, b) => timesOf(b) - timesOf(a));
  }

  /** Those that are more than first impressions. An operator that has only ever done harm, and seldom, may have been tried in the wrong place. */
  get sureHarms(): Sign[] {
    const { evidence } = this.mind.knowledge;
    return this.harms.filter(
      (sign) =>
        timesOf(sign) >= HARMS_TO_CONFIRM ||
        sign.support.some(({ step }) =>
          evidence.of(step.operator).some((each) => each.after && !sign.support.includes(each)),
        ),
    );
  }

  /** All that is to stay true from a state on. What some `goals` ask for is no dead end. */
  keptIn(state: State, harms: readonly Sign[] = this.harms, goals: readonly Formula[] = []): Formula[] {
    const { dynamics } = this.mind;
    const feared = keptIn(state, harms.map(avoidanceOf), dynamics);
    const wanted = feared.length > 0 ? goals.filter((goal) => goal.kind === "atom") : [];
    return [...keptIn(state, this.constraints, dynamics), ...keptIn(state.with(wanted), feared, dynamics)];
  }

  forbids({ operator, args }: Step): boolean {
    return this.#patterns.some((each) => matchesLiteral({ atom: each, positive: true }, atom(operator, ...args)));
  }

  /** A view of the model without the forbidden steps. */
  allowedIn(model: Domain): Domain {
    if (this.#patterns.length === 0) return model;
    const named = this.mind.problem.objects.filter(({ name }) =>
      this.#patterns.some(({ args }) => args.includes(name)),
    );
    return viewOf(model, `never ${this.mind.settings.never} ${printTyped(named)}`, () => {
      const operators = model.operators.map((operator) => {
        const own = this.#patterns.filter(
          ({ predicate, args }) => predicate === operator.name && args.length === operator.parameters.length,
        );
        return own.length > 0
          ? {
              ...operator,
              precondition: and([...conjuncts(operator.precondition), ...own.map((each) => outside(each, operator))]),
            }
          : operator;
      });

      return {
        ...model,
        constants: [...model.constants, ...named],
        requirements: requirementsWith(model.requirements, operators),
        operators,
      };
    });
  }

  /** The model, with every effect that a likely rival has and that could break one of its limits. */
  withHazards(model: Domain): Domain {
    const { knowledge } = this.mind;
    const limits = [...this.constraints, ...this.harms.map(avoidanceOf)];
    if (limits.length === 0) return model;
    const kinds = threatsTo(limits, model);
    const hazards = model.operators.map((operator) => {
      const key = `${knowledge.evidence.versionOf(operator.name, "taken")} ${[...kinds]}`;
      if (this.#hazards.get(operator)?.key !== key)
        this.#hazards.set(operator, {
          key,
          clauses: hazardsOf(operator, knowledge.posteriorWith(BUILT_IN_EXPLANATIONS).inputs, kinds),
        });
      return this.#hazards.get(operator)?.clauses ?? [];
    });
    return viewOf(model, `hazards ${hazards.map(printClauses).join("|")}`, () => ({
      ...model,
      operators: model.operators.map((each, i) =>
        hazards[i].length > 0 ? withEffect(each, and([each.chance ?? each.effect, ...effectsOf(hazards[i])])) : each,
      ),
    }));
  }

  /**
   * Why the user's limits rule out a step in a state, as the words after "since". It must be safe in every likely model,
   * even where it is expected to be refused.
   */
  objectionTo(step: Step, state: State, isProbe: boolean): string | undefined {
    const { constraints, mind } = this;
    if (this.forbids(step)) return "such steps may never be tried";
    if (constraints.length === 0) return undefined;
    const known =
      mind.knowledge.evidence.find(step, state)?.situation.experiences.flatMap(({ after }) => after ?? []) ?? [];
    // A plan under chance has weighed its risk already.
    const isWeighed = !isProbe && mind.dynamics.operator(step.operator)?.chance !== undefined;
    const feared = isWeighed ? [] : [mind.wary(constraints).force(state, step), ...known];
    const ends = [mind.dynamics.force(state, step), ...feared];
    const [broken] = ends.flatMap((end) => breachesBetween(state, end, constraints, mind.dynamics));
    return broken && `it might make ${printFormula(broken)} false, which must always hold`;
  }

  /** @throws InputError if a forbidden step is none of the model's. A typo there would forbid nothing. */
  check(): void {
    const { operators } = this.mind.model;
    for (const { predicate, args } of this.#patterns) {
      const arity = operators.find(({ name }) => name === predicate)?.parameters.length;
      const fault =
        arity === undefined
          ? `there is no action "${predicate}"${didYouMean(predicate, namesOf(operators))}`
          : arity !== args.length && wrongArity(predicate, arity, args.length);
      if (fault) throw new InputError(`the step that is never to be tried, ${textOf(predicate, args)}: ${fault}`);
    }
  }
}
