import { CHANCE_REQUIREMENTS, lotteriesIn, possibleClauses, possibleUpdates } from "./chance.js";
import { REWARD } from "./expressions.js";
import { hasNumbers } from "./numeric.js";
import { and, type Domain, type Formula, type Operator } from "./syntax.js";

const QUANTIFIED = [":existential-preconditions", ":universal-preconditions"];
const ADL = [
  ":strips",
  ":typing",
  ":negative-preconditions",
  ":disjunctive-preconditions",
  ":equality",
  ":conditional-effects",
  ":quantified-preconditions",
  ...QUANTIFIED,
];

const IMPLIED: ReadonlyMap<string, readonly string[]> = new Map([
  [":adl", ADL],
  [":quantified-preconditions", QUANTIFIED],
  [":disjunctive-preconditions", [":negative-preconditions"]],
  [":fluents", [":action-costs", ":numeric-fluents"]],
  [":numeric-fluents", [":action-costs"]],
  [":rewards", [":action-costs", ":numeric-fluents"]],
  [":timed-initial-literals", [":durative-actions"]],
  [":duration-inequalities", [":durative-actions"]],
  [":mdp", [":action-costs", ":numeric-fluents", ":probabilistic-effects", ":rewards"]],
]);

export const SUPPORTED: readonly string[] = [
  ...ADL,
  ":adl",
  ":derived-predicates",
  ":constraints",
  ":action-costs",
  ":numeric-fluents",
  ":fluents",
  ":rewards",
  ":mdp",
  ":durative-actions",
  ":duration-inequalities",
  ":timed-initial-literals",
  ":hierarchy",
  ":method-preconditions",
  ...CHANCE_REQUIREMENTS,
];

export function covers(declared: readonly string[], requirement: string): boolean {
  return declared.some((each) => each === requirement || IMPLIED.get(each)?.includes(requirement));
}

/** Whether the domain has PPDDL's `(reward)`, which starts at 0 and is maximized unless a problem says otherwise. */
export function hasRewards({ requirements, functions }: Domain): boolean {
  const isReward = functions.some(({ name, parameters }) => name === REWARD.name && parameters.length === 0);
  return isReward && covers(requirements, ":rewards");
}

function neededByCondition(node: Formula): string[] {
  switch (node.kind) {
    case "atom":
      return node.predicate === "=" ? [":equality"] : [];
    case "not":
      if (node.body.kind === "comparison") return [":negative-preconditions"];
      if (node.body.kind !== "atom") return [":disjunctive-preconditions", ...neededByCondition(node.body)];
      return node.body.predicate === "=" ? [":equality"] : [":negative-preconditions"];
    case "and":
      return node.parts.flatMap(neededByCondition);
    case "exists":
      return [":existential-preconditions", ...neededByCondition(node.body)];
    default:
      // Repairs write no other forms, and the author's own are the author's to declare.
      return [];
  }
}

function neededBy(operator: Operator): string[] {
  const clauses = [...possibleClauses(operator), ...possibleUpdates(operator)];
  return [
    ...(hasNumbers({ operators: [operator], axioms: [] }) ? [":numeric-fluents"] : []),
    ...lotteriesIn(operator.chance ?? and([])).map(({ kind }) => CHANCE_REQUIREMENTS[Number(kind === "oneof")]),
    ...neededByCondition(and([operator.precondition, ...clauses.flatMap(({ conditions }) => conditions)])),
    ...(clauses.some(({ variables, conditions }) => variables.length + conditions.length > 0)
      ? [":conditional-effects"]
      : []),
  ];
}

/** The declared requirements, and then any that these operators need besides. */
export function requirementsWith(declared: readonly string[], operators: readonly Operator[]): string[] {
  const needed = [...new Set(operators.flatMap(neededBy))];
  return [...declared, ...needed.filter((each) => !covers(declared, each))];
}
