import { withEffect } from "../../pddl/chance.js";
import { fluent, fluentsIn, mapFluents } from "../../pddl/expressions.js";
import { conjuncts, fluentsComparedIn, freshName, isVariable, namesOf } from "../../pddl/formulas.js";
import { printType, printTyped } from "../../pddl/print.js";
import type { ChanceEffect, Expression, Fluent } from "../../pddl/syntax.js";
import { and, atom, type Formula, not, type Operator, type Signature, type Typed } from "../../pddl/syntax.js";
import { likeness } from "../../support/names.js";
import { type Ledger, pairUp } from "./matching.js";
import type { PredicateFit } from "./predicate-fit.js";
import type { TypeFit } from "./type-fit.js";
import { countsDiffer } from "./wording.js";

/** How well the types of two parameters agree. This counts for more than their names and places. */
const TYPE_SCORE = { same: 6, overlapping: 5, vague: 3 };
/** Parameters of unrelated types are paired only if their names are this alike, or the arities agree. */
const NAMES_ALIKE = 0.6;
/** Names no longer than this, such as `?x`, say nothing of what they stand for. */
const SHORT_NAME = 3;
/** Above zero, so that a pair with nothing else in its favour can still be made. */
const LEAST_SCORE = 0.1;

/** A parameter's place among those of its type. */
function turnOf(parameter: Typed, all: readonly Typed[]): number {
  return all.filter(({ types }) => printType(types) === printType(parameter.types)).indexOf(parameter);
}

function isWithinScope(fluents: readonly Fluent[], scope: readonly Typed[]): boolean {
  return fluents.every(({ args }) => args.every((term) => !isVariable(term) || namesOf(scope).includes(term)));
}

/** Puts the draft's operators into the world's signatures. */
export class OperatorFit {
  constructor(
    private readonly types: TypeFit,
    private readonly predicates: PredicateFit,
    /** The world's names for those of the draft's functions that it calls otherwise. */
    private readonly functions: ReadonlyMap<string, string>,
    /** A world whose objects have types may still list its actions without any. */
    private readonly areTypesTold: boolean,
  ) {}

  /** Whether the two take the same types, in any order. */
  takesTheSame({ parameters }: Operator, action: Signature): boolean {
    const sorted = (types: readonly (readonly string[])[]): string => types.map(printType).sort().join();
    return (
      sorted(parameters.map(({ types }) => this.types.translate(types))) ===
      sorted(action.parameters.map(({ types }) => types))
    );
  }

  /** The draft keeps its variables' names. What it says of a parameter that the action lacks is lost. */
  fit(own: Operator, action: Signature, ledger?: Ledger): Operator {
    const sources = this.#sourcesOf(own, action);
    const taken = namesOf(sources.filter((each) => each !== undefined));
    const parameters = action.parameters.map(({ name, types }, i) => {
      const source = sources[i];
      if (source) return { name: source.name, types: this.areTypesTold ? types : this.types.translate(source.types) };
      taken.push(freshName(name, [...taken, ...namesOf(own.parameters)]));
      return { name: taken[taken.length - 1], types };
    });
    if (ledger) this.#report(own, action, sources, parameters, ledger);
    // An untyped world may say with a predicate what the draft says with a type.
    const typings = (this.types.isUntyped ? sources : []).flatMap((source) =>
      source && this.predicates.adopted.includes(source.types[0]) && this.#isUnary(source.types[0])
        ? atom(source.types[0], source.name)
        : [],
    );
    const precondition = this.translate(own.precondition, parameters);
    const fitted: Operator = {
      name: action.name,
      parameters,
      ...(own.duration && {
        duration: own.duration.map(({ comparator, expression }) => ({
          comparator,
          expression: isWithinScope(fluentsIn(expression), parameters) ? this.#renamed(expression) : 1,
        })),
      }),
      precondition: typings.length > 0 ? and([...conjuncts(precondition), ...typings]) : precondition,
      effect: and([]),
      costs: own.costs
        .filter(
          (cost) => typeof cost === "number" || cost.args.every((term) => !isVariable(term) || taken.includes(term)),
        )
        .map((cost) =>
          typeof cost === "number"
            ? cost
            : { ...cost, predicate: this.functions.get(cost.predicate) ?? cost.predicate },
        ),
    };
    return withEffect(fitted, this.translate(own.chance ?? own.effect, parameters));
  }

  /** Each conjunct that can be said in the world's words. */
  translate<T extends Formula | ChanceEffect>(whole: T, scope: readonly Typed[]): T {
    if (whole.kind === "and")
      return and((whole.parts as readonly T[]).flatMap((part) => this.#part(part, scope) ?? [])) as Formula as T;
    return (this.#part(whole, scope) ?? and([])) as T;
  }

  #part<T extends Formula | ChanceEffect>(part: T, scope: readonly Typed[]): T | undefined {
    const node: Formula | ChanceEffect = part;
    switch (node.kind) {
      case "oneof":
      case "probabilistic":
        return {
          ...part,
          outcomes: node.outcomes.map((each) => ({ ...each, effect: this.translate(each.effect, scope) })),
        };
      case "atom":
        return this.predicates.translate(node, scope) as T | undefined;
      case "comparison":
        return isWithinScope(fluentsComparedIn(node), scope)
          ? { ...part, left: this.#renamed(node.left), right: this.#renamed(node.right) }
          : undefined;
      case "update":
        return isWithinScope([node.fluent, ...fluentsIn(node.amount)], scope)
          ? { ...part, fluent: this.#renamed(node.fluent), amount: this.#renamed(node.amount) }
          : undefined;
      case "not": {
        const body = this.#part(node.body, scope);
        return body && (not(body) as T);
      }
      case "and":
        return this.translate(part, scope);
      case "or":
        return node.parts.every((each) => this.#part(each, scope))
          ? { ...part, parts: node.parts.map((each) => this.#part(each, scope)) }
          : undefined;
      case "imply":
      case "when": {
        const [condition, body] = [this.#part(node.condition, scope), this.#part(node.body, scope)];
        return condition && body && { ...part, condition, body };
      }
      default: {
        const variables = node.variables.map(({ name, types }) => ({ name, types: this.types.rename(types) }));
        const body = this.#part(node.body, [...scope, ...variables]);
        return body && { ...part, variables, body };
      }
    }
  }

  #renamed(expression: Expression): Expression {
    return mapFluents(expression, ({ name, args }) => fluent(this.functions.get(name) ?? name, args));
  }

  #isUnary(predicate: string): boolean {
    return this.predicates.predicates.find(({ name }) => name === predicate)?.parameters.length === 1;
  }

  /** For each of the action's parameters, the draft's that is most like it in type, name and place. */
  #sourcesOf(own: Operator, action: Signature): (Typed | undefined)[] {
    const { types, areTypesTold } = this;
    const isSameArity = own.parameters.length === action.parameters.length;
    // Names tell the order only if they are the same names.
    const isRenamed = isSameArity && !own.parameters.every(({ name }) => namesOf(action.parameters).includes(name));
    const pairs = pairUp(action.parameters, own.parameters, (their, our) => {
      const ours = types.translate(our.types);
      const isVague = !areTypesTold || ours.includes("object") || their.types.includes("object");
      const byType =
        printType(ours) === printType(their.types)
          ? TYPE_SCORE.same
          : isVague
            ? TYPE_SCORE.vague
            : types.hierarchy.overlap(ours, their.types)
              ? TYPE_SCORE.overlapping
              : 0;
      const byName = Math.max(
        likeness(our.name, their.name),
        likeness(our.name, their.types[0]),
        likeness(our.types[0], their.name),
      );
      const isInPlace = own.parameters.indexOf(our) === action.parameters.indexOf(their);
      const isInTurn = turnOf(our, own.parameters) === turnOf(their, action.parameters);
      if (byType === 0 && byName < NAMES_ALIKE && !isSameArity) return 0;
      const isTelling =
        !isRenamed || (our.name.length > SHORT_NAME && their.name.length > SHORT_NAME) || byType < TYPE_SCORE.same;
      return (
        LEAST_SCORE +
        byType +
        (isTelling ? byName + Number(our.name === their.name) : 0) +
        Number(isInTurn) / 2 +
        Number(isInPlace) / 4
      );
    });
    return action.parameters.map((each) => pairs.get(each));
  }

  #report(
    own: Operator,
    action: Signature,
    sources: readonly (Typed | undefined)[],
    parameters: readonly Typed[],
    ledger: Ledger,
  ): void {
    const { model, world, misfits } = ledger;
    const { types } = this;
    const [word, remedy] = [action.name, `made them (${printTyped(parameters)})`];
    const both = `(${printTyped(own.parameters)}) in ${model} but (${printTyped(action.parameters)}) in ${world}`;
    const typeAt = (i: number): readonly string[] => types.rename(own.parameters[i].types);
    const retyped = own.parameters.flatMap((_, i) =>
      printType(typeAt(i)) === printType(parameters[i]?.types ?? []) ? [] : i,
    );
    if (own.parameters.length !== parameters.length) {
      const text = countsDiffer({ model, world }, own.name, "parameter", own.parameters.length, parameters.length);
      misfits.push({ word, text, remedy, isFatal: true });
    } else if (sources.some((source, i) => source !== own.parameters[i])) {
      const isFatal = retyped.some((i) => !types.hierarchy.overlap(typeAt(i), parameters[i].types));
      misfits.push({ word, text: `${own.name} has its parameters in another order: ${both}`, remedy, isFatal });
    } else if (retyped.length > 0) {
      misfits.push({ word, text: `${own.name} takes other types: ${both}`, remedy });
    }
  }
}
