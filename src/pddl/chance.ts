import { maxBy, sum } from "../support/collections.js";
import { clausesOf, type EffectClause, effectWith, hasEffect, type UpdateClause, updatesOf } from "./clauses.js";
import { and, type ChanceEffect, type Domain, type Effect, type Lottery, type Operator } from "./syntax.js";

type Lot = Lottery["outcomes"][number];

/** Chances are written with few digits, so they may add up to a little more than one. */
export const CHANCE_TOLERANCE = 1e-6;
/** A chance that is left over is real, unless it is only the error of adding up the others. */
const LEAST_REST = 1e-14;

export function isLottery(effect: ChanceEffect): effect is Lottery {
  return "outcomes" in effect;
}

/** A lottery's outcomes, and last that of nothing happening, if some chance is left for it. */
export function outcomesOf({ outcomes }: Lottery): readonly Lot[] {
  const rest = 1 - sum(outcomes.map(({ chance }) => chance));
  return rest > LEAST_REST ? [...outcomes, { chance: rest, effect: and([]) }] : outcomes;
}

/** Replaces each outermost lottery. */
export function mapLotteries(effect: ChanceEffect, replace: (lottery: Lottery) => ChanceEffect): ChanceEffect {
  if (isLottery(effect)) return replace(effect);
  if (effect.kind === "and") return and(effect.parts.map((part) => mapLotteries(part, replace)));
  return effect.kind === "forall" || effect.kind === "when"
    ? { ...effect, body: mapLotteries(effect.body, replace) }
    : effect;
}

/** Every lottery, each ahead of those inside it. */
export function lotteriesIn(effect: ChanceEffect): Lottery[] {
  if (isLottery(effect)) return [effect, ...effect.outcomes.flatMap((each) => lotteriesIn(each.effect))];
  if (effect.kind === "and") return effect.parts.flatMap(lotteriesIn);
  return effect.kind === "forall" || effect.kind === "when" ? lotteriesIn(effect.body) : [];
}

export function effectParts(effect: ChanceEffect): ChanceEffect[] {
  return effect.kind === "and" ? effect.parts.flatMap(effectParts) : [effect];
}

/** The effect once each lottery has gone as `choose` says. */
export function resolved(effect: ChanceEffect, choose: (lottery: Lottery) => ChanceEffect): Effect {
  return mapLotteries(effect, (lottery) => resolved(choose(lottery), choose)) as Effect;
}

function likeliest(outcomes: readonly Lot[]): ChanceEffect {
  return maxBy(outcomes, ({ chance }) => chance)?.effect ?? and([]);
}

export function likeliestOf(lottery: Lottery): ChanceEffect {
  return likeliest(outcomesOf(lottery));
}

/** How each lottery of an effect usually goes: as is likeliest, or, if that does nothing at all, in the likeliest way that does something. */
export function usualChoice(operator: Operator, chance: ChanceEffect): (lottery: Lottery) => ChanceEffect {
  if (hasEffect({ ...operator, effect: resolved(chance, likeliestOf) })) return likeliestOf;
  return ({ outcomes }) => likeliest(outcomes.filter((each) => each.chance > 0 && effectParts(each.effect).length > 0));
}

export function withEffect({ chance: _, ...operator }: Operator, chance: ChanceEffect): Operator {
  if (lotteriesIn(chance).length === 0) return { ...operator, effect: chance as Effect };
  const usual = { ...operator, effect: resolved(chance, usualChoice(operator, chance)) };
  return { ...operator, effect: effectWith(clausesOf(usual), updatesOf(usual)), chance };
}

/** An operator with these effects after its own. */
export function causing(operator: Operator, ...effects: readonly ChanceEffect[]): Operator {
  return withEffect(operator, and([...effectParts(operator.chance ?? operator.effect), ...effects]));
}

export function withoutChance(operator: Operator): Operator {
  return operator.chance ? withEffect(operator, operator.effect) : operator;
}

function withAllOutcomes(operator: Operator): Operator {
  const all = ({ outcomes }: Lottery): ChanceEffect =>
    and(outcomes.flatMap(({ chance, effect }) => (chance > 0 ? effect : [])));
  return operator.chance ? { ...operator, effect: resolved(operator.chance, all) } : operator;
}

/** Every add and delete that some outcome has. */
export function possibleClauses(operator: Operator): EffectClause[] {
  return clausesOf(withAllOutcomes(operator));
}

export function possibleUpdates(operator: Operator): UpdateClause[] {
  return updatesOf(withAllOutcomes(operator));
}

/** The lottery by which a step either has its whole effect or does nothing at all, if it has one. */
export function slipOf({ chance }: Operator): Lottery | undefined {
  const [whole, other] = chance ? effectParts(chance) : [];
  const isSlip = whole?.kind === "probabilistic" && !other && whole.outcomes.length === 1;
  return isSlip ? whole : undefined;
}

/** What a step that does not slip is sure to do, and the parts of its effect that are uncertain even then. */
export function partsOf(operator: Operator): { core: Operator; uncertain: ChanceEffect[] } {
  if (!operator.chance) return { core: operator, uncertain: [] };
  const parts = effectParts(slipOf(operator)?.outcomes[0].effect ?? operator.chance);
  const uncertain = parts.filter((part) => lotteriesIn(part).length > 0);
  return { core: withEffect(operator, and(parts.filter((part) => !uncertain.includes(part)))), uncertain };
}

export function hasChance({ operators }: Domain): boolean {
  return operators.some(({ chance }) => chance !== undefined);
}

/** The domain in which every step does what it usually does. */
export function usualDomain(domain: Domain): Domain {
  if (!hasChance(domain)) return domain;
  const requirements = domain.requirements.filter((each) => !CHANCE_REQUIREMENTS.includes(each));
  return { ...domain, requirements, operators: domain.operators.map(withoutChance) };
}

export const CHANCE_REQUIREMENTS: readonly string[] = [":probabilistic-effects", ":non-deterministic"];
