import { isLottery, outcomesOf, usualDomain } from "../../pddl/chance.js";
import { substituteExpression, substituteFluent } from "../../pddl/expressions.js";
import { namesOf, type Substitution, substitute, substituteAtom } from "../../pddl/formulas.js";
import type {
  Atom,
  ChanceEffect,
  Domain,
  Effect,
  Formula,
  Lottery,
  Operator,
  Signature,
  Typed,
} from "../../pddl/syntax.js";
import { and, atom, not } from "../../pddl/syntax.js";
import { maxBy } from "../../support/collections.js";

const CHOICE = "midca-choose-";
/** Some outcome has been chosen for a step that has yet to be taken. */
const PENDING = atom("midca-pending");

/** What stands around a part of an effect. */
interface Context {
  readonly variables: readonly Typed[];
  readonly conditions: readonly Formula[];
  readonly renamed: Substitution;
}

function atomFor({ name, parameters }: Signature): Atom {
  return atom(name, ...namesOf(parameters));
}

/** Whether a step of `withChosenDraws` only chooses an outcome for the next one. */
export function isChoice(operator: string): boolean {
  return operator.startsWith(CHOICE);
}

/** An operator whose draws go as they have been chosen to, or else as is likeliest, and the operators that choose. */
function withChoices(operator: Operator): { operators: Operator[]; predicates: Signature[] } {
  const { name, parameters } = operator;
  const chosenFor = { name: `midca-pending-${name}`, parameters };
  const precondition = and<Formula>([operator.precondition, { kind: "or", parts: [not(PENDING), atomFor(chosenFor)] }]);
  const choosers: Operator[] = [];
  let count = 0;

  const lotteryIn = (lottery: Lottery, context: Context): Effect => {
    const possible = outcomesOf(lottery).filter(({ chance }) => chance > 0);
    const likeliest = maxBy(possible, ({ chance }) => chance) as Lottery["outcomes"][number];
    const scope = [...parameters, ...context.variables];
    const others = possible.filter((each) => each !== likeliest);
    const choices = others.map(() => ({ name: `${CHOICE}${name}-${count++}`, parameters: scope }));
    const unchosen = and(choices.map((each) => not(atomFor(each))));
    const when = (condition: Formula, effect: ChanceEffect, ...more: Effect[]): Effect => ({
      kind: "when",
      condition,
      body: and([effectIn(effect, { ...context, conditions: [...context.conditions, condition] }), ...more]),
    });
    for (const choice of choices)
      choosers.push({
        ...choice,
        precondition: and([precondition, ...context.conditions, unchosen]),
        effect: and([atomFor(choice), PENDING, atomFor(chosenFor)]),
        costs: [],
      });
    return and([
      when(unchosen, likeliest.effect),
      ...others.map(({ effect }, i) => when(atomFor(choices[i]), effect, not(atomFor(choices[i])))),
    ]);
  };

  const effectIn = (effect: ChanceEffect, context: Context): Effect => {
    const { variables, conditions, renamed } = context;
    if (isLottery(effect)) return lotteryIn(effect, context);
    switch (effect.kind) {
      case "and":
        return and(effect.parts.map((part) => effectIn(part, context)));
      case "when": {
        const condition = substitute(effect.condition, renamed);
        return {
          kind: "when",
          condition,
          body: effectIn(effect.body, { ...context, conditions: [...conditions, condition] }),
        };
      }
      case "forall": {
        // A choice has all the variables around it as parameters, so none may hide another.
        const fresh = effect.variables.map(({ types }, i) => ({ name: `?midca-${variables.length + i}`, types }));
        const inner = new Map([...renamed, ...effect.variables.map((each, i) => [each.name, fresh[i].name] as const)]);
        const body = effectIn(effect.body, { variables: [...variables, ...fresh], conditions, renamed: inner });
        return { kind: "forall", variables: fresh, body };
      }
      case "update":
        return {
          ...effect,
          fluent: substituteFluent(effect.fluent, renamed),
          amount: substituteExpression(effect.amount, renamed),
        };
      case "not":
        return not(substituteAtom(effect.body, renamed));
      default:
        return substituteAtom(effect, renamed);
    }
  };

  const drawn = effectIn(operator.chance ?? operator.effect, { variables: [], conditions: [], renamed: new Map() });
  const effect = and([drawn, not(PENDING), not(atomFor(chosenFor))]);
  return {
    operators: [{ name, parameters, precondition, effect, costs: operator.costs }, ...choosers],
    predicates: [chosenFor, ...choosers.map((each) => ({ name: each.name, parameters: each.parameters }))],
  };
}

/** The domain without chance in which the outcome of every draw can be chosen, by further steps before the one that draws. */
export function withChosenDraws(domain: Domain): Domain {
  const made = domain.operators.map(withChoices);
  return {
    ...usualDomain(domain),
    predicates: [
      ...domain.predicates,
      { name: PENDING.predicate, parameters: [] },
      ...made.flatMap((each) => each.predicates),
    ],
    operators: made.flatMap((each) => each.operators),
  };
}
