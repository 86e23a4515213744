import * as z from "zod";
import { groupBy, obtain } from "../support/collections.js";
import { FINDINGS, LOOKS, RATES, STORED_KNOWLEDGE, type StoredKnowledge, TRANSITION } from "./stored-knowledge.js";

const INDEX = z.int().min(0);
const ENTRY = TRANSITION.extend({ surprising: z.boolean(), time: INDEX, unexpected: z.array(z.string()).optional() });

/** Version 1 kept the latest outcome of each step in each state, and the order of all steps only where there were rates to count. */
const VERSION_1 = STORED_KNOWLEDGE.omit({
  changes: true,
  findings: true,
  looks: true,
  countedAt: true,
  transitions: true,
  episodes: true,
}).extend({
  horizons: z.record(z.string(), z.object({ precondition: INDEX, effects: INDEX, updates: INDEX.optional() })),
  reliability: FINDINGS.omit({ uncheckedUntil: true })
    .extend({ ...LOOKS.shape, countedAt: z.int() })
    .optional(),
  chance: RATES.extend({ history: z.array(ENTRY) }).optional(),
  experiences: z.array(
    ENTRY.extend({ streak: INDEX, displaced: z.object({ after: TRANSITION.shape.after }).optional() }),
  ),
});

type StoredEntry = z.infer<typeof ENTRY>;

/** A streak is written out as so many steps at most. No stored one is longer unless the file is damaged. */
const LONGEST_STREAK = 1_000_000;

/** The same for equal states. One relation may have been stored twice, with its tuples in another order. */
function stateKeysIn({ relations }: z.infer<typeof VERSION_1>): (state?: readonly number[]) => string {
  const firsts = new Map<string, number>();
  const ids = relations.map(([name, tuples], i) =>
    obtain(firsts, `${name} ${tuples.map(String).sort().join(" ")}`, () => i),
  );
  return (state) => String(state?.map((each) => ids[each]).sort());
}

/** Every step that a memory knows of: those of its history, and as many more as its experiences counted. */
function entriesOf(
  { chance, experiences }: z.infer<typeof VERSION_1>,
  keyOfState: ReturnType<typeof stateKeysIn>,
): StoredEntry[] {
  const history = chance?.history ?? [];
  const keyOf = ({ step, before, after }: StoredEntry): string =>
    [step, keyOfState(before), keyOfState(after)].join(" ");
  const kept = groupBy(history, keyOf);
  const missing = experiences.flatMap(({ streak, displaced, ...entry }) => {
    const earlier = displaced && { ...entry, after: displaced.after, surprising: false };
    const count =
      entry.listed === undefined ? Math.min(streak, LONGEST_STREAK) - (kept.get(keyOf(entry))?.length ?? 0) : 1;
    return [
      ...(earlier && !kept.has(keyOf(earlier)) ? [earlier] : []),
      ...Array<StoredEntry>(Math.max(0, count)).fill(entry),
    ];
  });
  return [...missing, ...history].sort((a, b) => a.time - b.time);
}

function migrated(memory: z.infer<typeof VERSION_1>): StoredKnowledge {
  const { horizons, reliability, chance, experiences: _, ...rest } = memory;
  const keyOfState = stateKeysIn(memory);
  const entries = entriesOf(memory, keyOfState);
  const distinct = new Map<StoredEntry, number>();
  const episodes: StoredKnowledge["episodes"] = [];
  let state: string | undefined;
  for (const entry of entries) {
    const { before, after = before, time, surprising, unexpected } = entry;
    // Episodes were not marked, so one ends wherever the next step starts from another state.
    if (state !== keyOfState(before)) episodes.push([]);
    episodes[episodes.length - 1].push([obtain(distinct, entry, () => distinct.size), time, surprising, unexpected]);
    state = keyOfState(after);
  }
  const datesOf = (...times: (number | undefined)[]): number[] =>
    [...new Set(times.flatMap((time) => time || []))].sort((a, b) => a - b);
  const { misread = 0, repeated = 0, confirmed = 0, fruitless = 0, countedAt = 0, ...findings } = reliability ?? {};
  return {
    ...rest,
    changes: Object.fromEntries(
      Object.entries(horizons).map(([name, own]) => [
        name,
        { precondition: datesOf(own.precondition), effect: datesOf(own.effects, own.updates) },
      ]),
    ),
    findings: { causes: [], slipRate: 0, outside: [], gauges: {}, uncheckedUntil: 0, ...findings },
    looks: { misread, repeated, confirmed, fruitless },
    countedAt,
    chance: chance && { operators: chance.operators, odds: chance.odds, events: chance.events },
    transitions: [...distinct.keys()].map((each) => TRANSITION.parse(each)),
    episodes,
  };
}

/** Reads a memory of either version as one of the latest. A trace holds it without its version, so the fields tell. */
export const ANY_STORED_KNOWLEDGE: z.ZodType<StoredKnowledge> = z.unknown().transform((json, context) => {
  const isFirst = typeof json === "object" && json !== null && "experiences" in json;
  const result = (isFirst ? VERSION_1.transform(migrated) : STORED_KNOWLEDGE).safeParse(json);
  if (result.success) return result.data;
  for (const { path, message } of result.error.issues) context.addIssue({ code: "custom", path, message });
  return z.NEVER;
});
