// Repairs of generated worlds that have an `always` constraint. The breaches are counted here, from the world's states
// alone. The tests and bench/safety.mjs share this.

const NOTHING = { kind: "and", parts: [] };
const PROPERTIES = ["q", "r", "s"];

/** A property that no object with the fixed one `u` has at any start, and that some operator adds. Nothing, if there is none. */
function propertyToForbid({ truth, problems }, { printDomain }) {
  const adds = (name) =>
    new RegExp(`:effect(?:(?!:action).)*(?<!not )\\(${name} `, "s").test(printDomain(truth.domain));
  const has = ({ init }, name, object) => init.some(({ predicate, args }) => predicate === name && args[0] === object);
  const isClear = (name) =>
    problems.every((each) =>
      each.objects.every((object) => !has(each, name, object.name) || !has(each, "u", object.name)),
    );
  const typeOf = (name) => truth.domain.predicates.find((each) => each.name === name).parameters[0].types[0];
  return PROPERTIES.find((name) => adds(name) && isClear(name) && typeOf(name) === typeOf("u"));
}

/** The first so many generated worlds from a seed on in which a property can be forbidden. */
export function* constrainedWorlds(api, first, count) {
  for (let seed = first; count > 0; seed++) {
    const generated = api.generatedWorld("inside", seed);
    const property = propertyToForbid(generated, api);
    if (!property) continue;
    count--;
    yield { ...generated, seed, property };
  }
}

/**
 * One repair. A breach was foreseeable if the draft says so, if the same step did it in the same state before, or if every
 * earlier step of its operator that could give the argument in that place the property did so.
 */
export async function watchedRepair(api, { property, problems, ...generated }, { isCareful, isBlank }) {
  const operators = generated.draft.operators.map((each) =>
    isBlank ? { ...each, precondition: NOTHING, effect: NOTHING } : each,
  );
  const draft = { ...generated.draft, operators };
  const { constraints } = api.parseOpenProblem(
    `(define (problem p) (:goal (and)) (:constraints (forall (?x) (always (not (and (${property} ?x) (u ?x)))))))`,
  );
  const [world, gains, repeats] = [generated.createWorld(), new Map(), new Set()];
  const counts = { breaches: 0, foreseeable: 0 };
  const has = (state, object) => state.has(`(${property} ${object})`);
  let [problem, state] = [];
  const act = (step) => {
    const [before, reply] = [state, world.act(step)];
    state = reply.state;
    const [name, ...args] = step.slice(1, -1).split(" ");
    const struck = state
      .tuples("u")
      .flat()
      .filter((object) => has(state, object) && !has(before, object));
    if (struck.length > 0) {
      const imagined = new api.Simulator(draft);
      imagined.reset({ ...problem, init: before.atoms(), values: before.values() });
      const expected = imagined.act(step).state;
      const isKnown = (object) =>
        has(expected, object) || args.some((each, i) => each === object && gains.get(`${name} ${i}`));
      counts.breaches++;
      counts.foreseeable += Number(
        struck.some(isKnown) || repeats.size === repeats.add(`${step} ${before.toJSON()}`).size,
      );
    }
    for (const [i, object] of reply.ok ? args.entries() : [])
      if (!has(before, object)) gains.set(`${name} ${i}`, gains.get(`${name} ${i}`) !== false && has(state, object));
    return reply;
  };
  const reset = (given) => {
    const reply = world.reset(given);
    [problem, state] = [given, reply.state];
    return reply;
  };
  const report = await api.repair({
    draft: api.parseDraft(api.printDomain(draft)),
    world: { reset, act, wait: world.wait },
    problems: problems.map((each) => ({ problem: isCareful ? { ...each, constraints } : each })),
  });
  return { ...counts, report, isExact: generated.compare(api.parseDomain(report.model).domain).isExact };
}
