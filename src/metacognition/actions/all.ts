import type { MetaAction } from "../meta-action.js";
import { changeGoal } from "./change-goal.js";
import { changeMethod } from "./change-method.js";
import { delegate } from "./delegate.js";
import { explore } from "./explore.js";
import { fitPlans } from "./fit-plans.js";
import { fitVocabulary } from "./fit-vocabulary.js";
import { gatherEvidence } from "./gather-evidence.js";
import { GOAL_OPERATIONS } from "./goal-operations.js";
import { inventState } from "./invent-state.js";
import { reviseRules, tryNewThings } from "./open-world.js";
import { performLearning } from "./perform-learning.js";
import { recount } from "./recount.js";
import { replan } from "./replan.js";
import { reviseMethods } from "./revise-methods.js";
import { reviseModel } from "./revise-model.js";
import { RIVAL_REMEDIES } from "./rival-causes.js";
import { runExperiments } from "./run-experiments.js";
import { testRepair } from "./test-repair.js";
import { verifyRepair } from "./verify-repair.js";

export const META_ACTIONS: readonly MetaAction[] = [
  performLearning,
  gatherEvidence,
  verifyRepair,
  testRepair,
  explore,
  runExperiments,
  fitVocabulary,
  fitPlans,
  inventState,
  reviseMethods,
  reviseRules,
  tryNewThings,
  reviseModel,
  recount,
  replan,
  changeMethod,
  changeGoal,
  delegate,
  ...GOAL_OPERATIONS,
  ...RIVAL_REMEDIES,
];
