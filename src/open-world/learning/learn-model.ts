import { isSameList } from "../../support/collections.js";
import type { OpenModelPart } from "../../trace/records.js";
import { isWild } from "../census.js";
import { ENTER } from "../local-transition.js";
import type { OpenEvidence } from "../open-evidence.js";
import { isStock, type OpenModel } from "../open-model.js";
import { BackgroundChanges } from "./background.js";
import { movesIn, terrainIn } from "./motion.js";
import { processesIn } from "./processes.js";
import { earnersIn, perilIn, prizesIn, vitalsIn } from "./stakes.js";
import { named, rulesOf } from "./step-rules.js";

/** What to learn again. The rest stays as the last model has it. */
interface LearningScope {
  /** The parts that the agent has an explanation for. */
  readonly parts: ReadonlySet<OpenModelPart>;
  /** The one step that there is news of. Absent if all is to be gone over. */
  readonly step?: string;
}

/** The model that fits the evidence best. */
export function learnModel(evidence: OpenEvidence, last: OpenModel, { parts, step }: LearningScope): OpenModel {
  const moves = step && !evidence.triesOf(step).all.at(-1)?.motion ? last.moves : movesIn(evidence);
  const terrain = moves === last.moves ? last.terrain : terrainIn(evidence, moves);
  const background = new BackgroundChanges(evidence, moves, terrain);
  const isAfresh =
    !step || moves.size !== last.moves.size || !isSameList([...last.background], [...background.changes]);
  let model: OpenModel = {
    ...last,
    background: background.changes,
    tops: new Map(evidence.tops),
    census: structuredClone(evidence.census),
  };
  const hasNewFact = (evidence.transitions.at(-1)?.added ?? []).some((fact) => !last.prizes.includes(fact));
  if (parts.has("stakes") && (isAfresh || hasNewFact))
    model = { ...model, vitals: vitalsIn(evidence), prizes: prizesIn(evidence), earners: earnersIn(evidence, model) };
  if (parts.has("step-rules")) {
    const made = [...evidence.built].filter((kind) => !isWild(model.census, kind));
    const context = { made, prizes: model.prizes, isStock: (name: string): boolean => isStock(model, name) };
    const steps = [
      ...evidence.steps.filter((each) => !moves.has(each)),
      ...(background.onEntering.size > 0 ? [ENTER] : []),
    ];
    const rules = steps.flatMap((each) =>
      isAfresh || each === step || (each === ENTER && moves !== last.moves)
        ? rulesOf(each, evidence, background, context)
        : last.rules.filter((rule) => rule.step === each),
    );
    model = { ...model, rules: named(rules), moves, terrain };
  }
  if (parts.has("processes") && isAfresh) model = { ...model, processes: processesIn(evidence, model) };
  return parts.has("stakes") && isAfresh ? { ...model, peril: perilIn(evidence, model) } : model;
}
