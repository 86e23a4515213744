// The experiments that an open world offers, each with what it is worth and the way to it.

import { maxBy } from "../support/collections.js";
import { countOf, isMover } from "./census.js";
import { areMet, atLeast, isMet, type Need, nearTo, printNeed } from "./local-state.js";
import { ENTER } from "./local-transition.js";
import { levelOf, REPEATS, TRY_WORTH, type TryNovelty } from "./novelty.js";
import type { OpenEvidence } from "./open-evidence.js";
import { chanceOf, mayBeCoincidence } from "./open-model.js";
import { type Leg, legAt, searchFor, taking, waitFor, walkTo } from "./planning/legs.js";
import { CoursePlanner, firstLegOf, type TargetState } from "./planning/means-ends.js";
import type { MapOutlook } from "./planning/outlook.js";

/** The next steps of an experiment. */
interface OpenExperiment {
  readonly purpose: string;
  /** The steps that it will take in all, for each one that it is worth. */
  readonly price: number;
  readonly leg: Leg;
}

interface ExperimentGrounds {
  readonly outlook: MapOutlook;
  readonly evidence: OpenEvidence;
  readonly novelty: TryNovelty;
}

const WORTH = { ...TRY_WORTH, entering: 30, hoarding: 15, watching: 60, exploring: 2 };
/** A death may have had another cause, so deadly ground is entered this often. A step of chance is repeated until it has worked as often. */
const TO_BE_SURE = 2;
/** A thing that the agent has made is looked at again at so many times the age at which it was last seen, up to the most. */
const AGEING = { factor: 1.5, least: 50, most: 1000 };

function of(
  purpose: string,
  worth: number,
  leg: Leg | undefined,
  cost: number | undefined = leg?.cost,
): OpenExperiment[] {
  return leg && cost !== undefined && worth > 0 ? [{ purpose, price: (cost + 1) / worth, leg }] : [];
}

function toFulfil(outlook: MapOutlook, target: TargetState, purpose: string, worth: number): OpenExperiment[] {
  const course = new CoursePlanner(outlook).toFulfil(target, purpose);
  return course ? of(purpose, worth, firstLegOf(course), course.cost) : [];
}

const toSeeOn = (step: string, kind: string): string => `to see what ${step} does when it faces ${kind}`;
const tellNeeds = (needs: readonly Need[]): string => needs.map(printNeed).join(" ") || "nothing";

/** A try that takes no walking. */
export function experimentHere({
  outlook: { state, model },
  evidence,
  novelty,
}: ExperimentGrounds): OpenExperiment | undefined {
  const assets = novelty.assetsIn(state);
  for (const step of novelty.steps) {
    const doubt = novelty
      .rulesOf(step)
      .filter(({ facing }) => facing?.includes(state.facing) ?? true)
      .flatMap((rule) => rule.doubts.filter((each) => areMet(each.test, state) && novelty.isOpen(each, rule)))
      .at(0);
    // A move that is blocked and does not turn looks like a step that does nothing.
    const mayBeMove =
      model.moves.size < 4 && novelty.rulesOf(step).length === 0 && evidence.triesOf(step).all.length < 4 * TO_BE_SURE;
    const purpose = doubt
      ? `to see whether ${step} needs ${printNeed(doubt.need)}`
      : novelty.worthOn(step, state.facing, state) > 0
        ? toSeeOn(step, state.facing)
        : (novelty.isUntriedWith(step, assets) ||
            (mayBeMove && evidence.triesOf(step).all.length <= evidence.requests / 40)) &&
          `to see what ${step} does with ${tellNeeds(assets)}`;
    if (purpose) return { purpose, price: 0, leg: taking(step, purpose) };
  }
  return undefined;
}

function entering({ outlook, evidence }: ExperimentGrounds): OpenExperiment[] {
  const { atlas, model, routes } = outlook;
  const isUnsure = (kind: string): boolean => {
    const { count = 0, changes } = evidence.triesOf(ENTER).byFacing.get(kind) ?? {};
    const how = model.terrain.get(kind);
    if (how === "deadly") return count < TO_BE_SURE;
    return !how || (how !== "blocked" && Boolean(changes?.size) && count < 2 * TO_BE_SURE);
  };
  const kinds = [...outlook.kinds].filter(isUnsure);
  if (kinds.length === 0) return [];
  const wayFrom = (cell: number): number =>
    atlas.offsets.findIndex(
      (offset, direction) => routes.moveTo(direction) && kinds.includes(atlas.kindAt(cell + offset) as string),
    );
  const cell = routes.cells.find((each) => wayFrom(each) >= 0);
  if (cell === undefined) return [];
  const purpose = `to see whether it can walk on ${atlas.kindAt(cell + atlas.offsets[wayFrom(cell)])}`;
  const leg =
    cell === atlas.here
      ? taking(routes.moveTo(wayFrom(cell)), purpose)
      : walkTo(outlook, routes.arrivalAt(cell), purpose, 2);
  return of(purpose, WORTH.entering, leg);
}

function onOtherKinds({ outlook, novelty }: ExperimentGrounds): OpenExperiment[] {
  return [...outlook.kinds].flatMap((kind) => {
    const worthOf = (step: string): number => novelty.worthOn(step, kind, outlook.state);
    const step = maxBy(novelty.steps, worthOf);
    if (!step || worthOf(step) === 0) return [];
    return of(toSeeOn(step, kind), worthOf(step), legAt(outlook, [kind], [], step, toSeeOn(step, kind)));
  });
}

/** A step with one use is tried on each other kind with its needs met, even if those have to be fetched. */
function withNeedsOnOtherKinds({ outlook, novelty }: ExperimentGrounds): OpenExperiment[] {
  return novelty.steps.flatMap((step) => {
    const [rule, second] = novelty.rulesOf(step);
    if (!rule?.facing || second || rule.needs.every((need) => isMet(need, outlook.state))) return [];
    const facing = [...outlook.kinds].filter(
      (kind) => !rule.facing?.includes(kind) && novelty.isUntested(step, rule.needs, [kind]) && outlook.poseFor([kind]),
    );
    return facing.length > 0
      ? toFulfil(outlook, { needs: rule.needs, facing, step }, toSeeOn(step, facing.join(" or ")), WORTH.first)
      : [];
  });
}

function onDoubts({ outlook, novelty }: ExperimentGrounds): OpenExperiment[] {
  return outlook.model.rules.flatMap((rule) => {
    const { step, facing } = rule;
    const again =
      (rule.times < TO_BE_SURE && chanceOf(rule) < 1) || (mayBeCoincidence(rule) && rule.tries < REPEATS)
        ? toFulfil(outlook, rule, `to see ${rule.name} work again`, WORTH.repeat)
        : [];
    return rule.doubts
      .filter((each) => novelty.isOpen(each, rule))
      .flatMap(({ need, chance, test }) =>
        toFulfil(
          outlook,
          { needs: test, facing, step },
          `to see whether ${step} needs ${printNeed(need)}`,
          WORTH.doubt * chance,
        ),
      )
      .concat(again);
  });
}

/** For the steps that have never worked: more of each stock than ever, and some of all at once beside all that the agent can build. */
function withPlenty({ outlook, novelty }: ExperimentGrounds): OpenExperiment[] {
  const { model } = outlook;
  const stations = novelty.made.map((kind) => nearTo(kind));
  const stocks = novelty.stocks.filter((name) => model.rules.some(({ shifts }) => shifts[name] > 0));
  const raw = stocks.filter((name) =>
    model.rules.some(({ shifts }) => shifts[name] > 0 && Object.values(shifts).every((amount) => amount > 0)),
  );
  const tried = (needs: Need[], worth: number): OpenExperiment[] => {
    const step = novelty.steps.find((each) => novelty.isUntriedWith(each, needs));
    return step ? toFulfil(outlook, { needs, step }, `to see what ${step} does with ${tellNeeds(needs)}`, worth) : [];
  };
  const levels = [1, 2, 4];
  return [
    ...raw.flatMap((name) =>
      levels.flatMap((level) =>
        level > 2 * levelOf(model.tops.get(name) ?? 0) ? [] : tried([atLeast(name, level)], WORTH.hoarding),
      ),
    ),
    ...levels.flatMap((level) =>
      tried([...raw.map((name) => atLeast(name, level)), ...stations], WORTH.combination * (2 / level)),
    ),
  ];
}

function watching({ outlook, evidence, novelty }: ExperimentGrounds): OpenExperiment[] {
  const { census } = evidence;
  return outlook.model.rules.flatMap((rule) => {
    const kind = rule.cell?.kind === "thing" ? rule.cell.name : "";
    if (!novelty.made.includes(kind) || isMover(census, kind) || Object.hasOwn(outlook.model.census.became, kind))
      return [];
    const age = Math.max(AGEING.least, AGEING.factor * countOf(census.oldest, kind));
    const purpose = `to see what becomes of ${kind} in time`;
    if (age > AGEING.most) return [];
    return outlook.kinds.has(kind)
      ? of(purpose, WORTH.watching, waitFor(outlook, kind, age))
      : toFulfil(outlook, rule, purpose, WORTH.more);
  });
}

/** The one that takes fewest steps for its worth. The one under way counts as cheaper, so that the agent does not dither. */
export function bestExperiment(grounds: ExperimentGrounds, last: string | undefined): OpenExperiment | undefined {
  const all = [entering, onOtherKinds, withNeedsOnOtherKinds, onDoubts, withPlenty, watching].flatMap((each) =>
    each(grounds),
  );
  const unseen = of("to see more of the map", WORTH.exploring, searchFor(grounds.outlook, []));
  const priced = [...all, ...unseen].map((each) => (each.purpose === last ? { ...each, price: each.price / 2 } : each));
  return maxBy(priced, ({ price }) => -price);
}
