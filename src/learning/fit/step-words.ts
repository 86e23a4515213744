import { compileEffects, Dynamics } from "../../logic/dynamics.js";
import { atomOf, type State, textOf } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import type { Universe } from "../../logic/universe.js";
import { clausesOf } from "../../pddl/clauses.js";
import { namesOf } from "../../pddl/formulas.js";
import type { Atom, Operator } from "../../pddl/syntax.js";
import { maxBy } from "../../support/collections.js";
import type { Fit } from "./fit.js";
import { including, type KindsOf, type Synonym, type WorldWords } from "./world-words.js";

/** A step that the world took. */
interface Succession {
  readonly step: Step;
  readonly universe: Universe;
  readonly before: State;
  readonly after: State;
}

/** An atom that is set, with the sign and the objects by which its like can be found. */
type MarkedAtom = readonly [mark: string, atom: Atom];

function marked(adds: readonly Atom[], deletes: readonly Atom[]): MarkedAtom[] {
  return [adds, deletes].flatMap((atoms, sign) =>
    atoms.map((each): MarkedAtom => [`${sign} ${each.args.toSorted()}`, each]),
  );
}

function synonymsShownBy(
  { step, universe, before, after }: Succession,
  { domain, rivals, adopted }: Fit,
  words: WorldWords,
): Synonym[] {
  const scene = new Dynamics(domain, universe).scene(before);
  const foreseenBy = (operator: Operator): MarkedAtom[] => {
    const { adds, deletes } = compileEffects(operator, clausesOf(operator))(scene, step.args);
    return marked(adds, deletes);
  };
  const { added, deleted } = before.changeTo(after);
  const seen = marked(added.map(atomOf), deleted.map(atomOf));
  const textOfMarked = ([mark, { predicate, args }]: MarkedAtom): string => mark[0] + textOf(predicate, args);
  const shareOf = (rival: Operator): number => {
    const foreseen = foreseenBy(rival).map(textOfMarked);
    return (
      seen.filter((each) => foreseen.includes(textOfMarked(each))).length / Math.max(foreseen.length, seen.length, 1)
    );
  };
  const rival = maxBy(rivals.get(step.operator) ?? [], shareOf);
  if (rival && shareOf(rival) >= 0.5) return [{ of: "operator", draft: rival.name, world: step.operator }];

  const operator = domain.operators.find(({ name }) => name === step.operator) as Operator;
  const unheard = foreseenBy(operator).filter(([, { predicate }]) => !namesOf(words.predicates).includes(predicate));
  const strange = seen.filter(
    ([, { predicate }]) => adopted.includes(predicate) || !namesOf(domain.predicates).includes(predicate),
  );
  return unheard.flatMap(([mark, { predicate }]) => {
    const [ours, theirs] = [unheard, strange].map((settings) => settings.filter(([other]) => other === mark));
    return ours.length === 1 && theirs.length === 1
      ? { of: "predicate", draft: predicate, world: theirs[0][1].predicate }
      : [];
  });
}

/** A step that the world takes, or lists, shows which kinds of object its parameters take. */
export function hearTypes(
  words: WorldWords,
  { operator, args }: Step,
  dynamics: Dynamics,
  kindsOf: KindsOf,
): WorldWords {
  const { parameters = [] } = dynamics.operator(operator) ?? {};
  const strangers = (parameters.length === args.length ? parameters : []).flatMap(({ types }, i) =>
    dynamics.universe.members(types).has(args[i]) ? [] : { kind: kindsOf(args[i])[0], type: types[0] },
  );
  const subtypes = strangers.length > 0 ? including(words.subtypes, strangers) : words.subtypes;
  return subtypes === words.subtypes ? words : { ...words, subtypes };
}

/** What a step changes may show that one of the draft's words means one of the world's. */
export function withStepWords(words: WorldWords, taken: Succession, fit: Fit): WorldWords {
  const { operator, args } = taken.step;
  if (fit.domain.operators.find(({ name }) => name === operator)?.parameters.length !== args.length) return words;
  const synonyms = including(words.synonyms, synonymsShownBy(taken, fit, words));
  return synonyms === words.synonyms ? words : { ...words, synonyms };
}
