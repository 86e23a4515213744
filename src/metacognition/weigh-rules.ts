// Asks whether another model of an open world would score better. The answer goes into the trace, where Meta-XPs can read it.

import type { Mind } from "../cognition/mind.js";
import type { Life } from "../cognition/open-world/life.js";
import type { Explanations } from "../learning/proposers/all.js";
import type { StepRule } from "../open-world/open-model.js";
import { OPEN_MODEL_PARTS } from "../trace/records.js";

/** After a surprise, after an experiment on a rule, at the end of a life, and whenever the evidence has grown. */
export function weighRules(
  { knowledge: { open }, store, state, working }: Mind,
  life: Life,
  { priors }: Explanations,
): undefined {
  const { surprises, latest } = life;
  const step = latest.at(-1)?.step;
  const isOfStep = surprises.some(({ mismatch, added, deleted }) => mismatch || added.length + deleted.length > 0);
  const isOfValue = surprises.some(({ values }) => values.some(({ process }) => !process));
  const faced = latest.at(-1)?.before.facing as string;
  const isInDoubt = ({ step: own, facing, doubts, times }: StepRule): boolean =>
    own === step && (facing?.includes(faced) ?? true) && (doubts.length > 0 || times === 1);
  const wasTested = state.lastAction?.probe && !life.running && open.model.rules.some(isInDoubt);
  const isWhole = working.done || open.isDue || (isOfValue && !isOfStep) || (isOfStep && !step);
  const parts = new Set(OPEN_MODEL_PARTS.filter((part) => priors.has(part)));
  if (parts.size === 0 || latest.length === 0 || !(isWhole || isOfStep || wasTested)) return;
  const changes = open.propose(parts, isWhole ? undefined : step);
  store.record(
    { type: "rule-weighing", steps: open.evidence.requests, parts: [...new Set(changes.map(({ part }) => part))] },
    [isOfStep || isOfValue ? store.authorOf("discrepancies") : store.worldEvent],
  );
}
