import { namesOf } from "../../pddl/formulas.js";
import { printOperator } from "../../pddl/print.js";
import { covers, requirementsWith } from "../../pddl/requirements.js";
import type { Renamings } from "../../pddl/rewrite.js";
import { actionNameOf, isAction, momentOf, type Snaps, snapName, snapsOf } from "../../pddl/snaps.js";
import { and, type Domain, type Operator, type Signature, type Typed } from "../../pddl/syntax.js";
import { likeness } from "../../support/names.js";
import type { Misfit } from "../../trace/records.js";
import { fitFunctions } from "./function-fit.js";
import { fitHierarchy } from "./hierarchy-fit.js";
import { type Ledger, pairUp } from "./matching.js";
import { OperatorFit } from "./operator-fit.js";
import { PredicateFit } from "./predicate-fit.js";
import { TypeFit } from "./type-fit.js";
import { onlyIn } from "./wording.js";
import type { WorldWords } from "./world-words.js";

/** A draft in a world's words. */
export interface Fit {
  readonly domain: Domain;
  readonly misfits: readonly Misfit[];
  readonly renamings: Renamings;
  /** For each operator, the parameters that the draft lacked. */
  readonly added: ReadonlyMap<string, readonly string[]>;
  /** The predicates that only the world has. */
  readonly adopted: readonly string[];
  /** For each action that the draft seems to lack, the draft's unmatched operators that may turn out to be it, under their own names. */
  readonly rivals: ReadonlyMap<string, readonly Operator[]>;
}

/** What a fit's sentences call the two sides. */
interface FitOptions {
  readonly model?: string;
  readonly world?: string;
}

const ALIKE = 0.55;

function matchOperators(
  ours: readonly Operator[],
  { actions = [], synonyms }: WorldWords,
  fit: OperatorFit,
): Map<Operator, Signature> {
  return pairUp(ours, actions, (our, their) => {
    const isShown = synonyms.some(
      ({ of, draft, world }) => of === "operator" && draft === our.name && world === their.name,
    );
    const alike = likeness(our.name, their.name);
    return alike >= ALIKE ? 1 + alike + Number(fit.takesTheSame(our, their)) / 100 : Number(isShown);
  });
}

/** Derives the draft afresh in all the words heard so far, so that a match that later words refute is withdrawn. */
export function fitTo(
  draft: Domain,
  words: WorldWords,
  { model = "the model", world = "the world" }: FitOptions = {},
): Fit {
  const ledger: Ledger = { model, world, misfits: [], blemishes: [] };
  const { misfits } = ledger;
  const { events } = words;
  const types = new TypeFit(draft, words, ledger);
  const predicates = new PredicateFit(draft, words, types, ledger);
  const areTypesTold =
    words.actions?.some(({ parameters }) => parameters.some((each) => !each.types.includes("object"))) ?? false;
  const { functions, renamed: functionNames } = fitFunctions(draft, words, types, ledger);
  const fit = new OperatorFit(types, predicates, functionNames, areTypesTold);
  const listed = words.actions ? draft.operators.filter((each) => isAction(each) && !events.includes(each.name)) : [];
  const pairs = matchOperators(listed, words, fit);
  const orphans = listed.filter((each) => !pairs.has(each));
  const lacking =
    words.actions?.filter((each) => ![...pairs.values()].includes(each) && !events.includes(each.name)) ?? [];
  const renamed = [...pairs]
    .filter(([our, their]) => our.name !== their.name)
    .map(([our, their]) => [our.name, their.name] as const);
  for (const [our, their] of renamed)
    misfits.push({
      word: their,
      text: `the action ${our} of ${model} is ${their} in ${world}`,
      remedy: "renamed it",
      isFatal: true,
    });
  for (const { name } of orphans)
    misfits.push({
      word: name,
      text: onlyIn(model, world, "action", name),
      remedy: "removed it",
      isFatal: true,
    });
  for (const { name } of lacking)
    misfits.push({
      word: name,
      text: onlyIn(world, model, "action", name),
      remedy: "added it, to be learned",
    });

  // The later parts of a durative action go with its start.
  for (const part of draft.operators.filter((each) => !isAction(each))) {
    const action = pairs.get((snapsOf(draft, part.name) as Snaps)[0]);
    if (action) pairs.set(part, { ...action, name: snapName(action.name, momentOf(part.name)) });
  }
  const retyped = (parameters: readonly Typed[]): Typed[] =>
    parameters.map(({ name, types: written }) => ({ name, types: types.rename(written) }));
  const kept = draft.operators.filter((each) => !namesOf(orphans).includes(actionNameOf(each.name)));
  const own = kept.map((each) => {
    const action = pairs.get(each);
    const fitted = fit.fit(
      each,
      action ?? { ...each, parameters: retyped(each.parameters) },
      action && isAction(each) ? ledger : undefined,
    );
    return printOperator(fitted) === printOperator(each) ? each : fitted;
  });
  const renamings = { operators: new Map(renamed), predicates: predicates.renamed, functions: functionNames };
  const rivals = new Map(
    lacking.map((action) => [action.name, orphans.map((each) => ({ ...fit.fit(each, action), name: each.name }))]),
  );
  const added = new Map(
    [...pairs].map(([our, their]) => [
      their.name,
      namesOf(fit.fit(our, their).parameters).filter((name) => !namesOf(our.parameters).includes(name)),
    ]),
  );
  const found = { added, renamings, rivals, adopted: predicates.adopted };
  if (misfits.length === 0) return { ...found, domain: draft, misfits };

  const { domain: name = draft.name } = words;
  if (name !== draft.name)
    misfits.push({
      word: name,
      text: `the domain is ${draft.name} in ${model} but ${name} in ${world}`,
      remedy: "renamed it",
    });
  const isTyped = types.types.length > 0;
  const declared = draft.requirements.filter((each) => each !== ":typing" || isTyped || draft.types.length === 0);
  const domain = {
    name,
    requirements: requirementsWith(
      isTyped && !covers(declared, ":typing") ? [...declared, ":typing"] : declared,
      own.filter((each) => !draft.operators.includes(each)),
    ),
    types: types.types,
    constants: types.constants,
    predicates: predicates.predicates,
    functions,
    axioms: draft.axioms.map((axiom) => ({
      ...axiom,
      parameters: retyped(axiom.parameters),
      body: fit.translate(axiom.body, axiom.parameters),
    })),
    ...(draft.hierarchy && {
      hierarchy: fitHierarchy(draft, new Map(kept.map(({ name: old }, i) => [old, own[i]])), fit, retyped),
    }),
    ...(draft.constraints && { constraints: draft.constraints.map((each) => fit.translate(each, [])) }),
    operators: [...own, ...lacking.map((action) => ({ ...action, precondition: and([]), effect: and([]), costs: [] }))],
  };
  return { ...found, domain, misfits: [...misfits, ...ledger.blemishes] };
}
