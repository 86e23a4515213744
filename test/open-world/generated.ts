// Seeded open worlds with made-up names, a random tree of tools, a need, a hunter that comes at night, and deadly ground.

import { State } from "../../src/index.js";
import { Random } from "../../src/support/random.js";

const SIDE = 36;
const WAYS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };
const TOP = 12;
const DAY = 200;

/** The rules of one world, as the agent should come to print them. */
export function rulesFor(seed) {
  const random = new Random(seed, "rules");
  const words = random.shuffle([..."bdfgklmnprstvz"].flatMap((a) => ["ax", "elo", "ir", "umo"].map((b) => a + b)));
  const word = () => words.pop();
  const [ground, rock, floor, pit, spring, hunter, life, need, light, take] = Array.from({ length: 10 }, word);
  const [first, second, third, rubble] = Array.from({ length: 4 }, word);
  const [bench, kiln, pick, drill, idol] = Array.from({ length: 5 }, word);
  const some = () => 1 + random.int(3);
  const rules = [
    { step: take, facing: [word()], gives: { [first]: 1 + random.int(2) }, leaves: ground },
    { step: take, facing: [rock], tool: pick, gives: { [rubble]: 1 }, leaves: floor },
    { step: word(), facing: [word()], tool: pick, gives: { [second]: 1 }, leaves: ground },
    { step: take, facing: [word()], tool: drill, gives: { [third]: 1 }, leaves: ground },
    { step: take, facing: [spring], gives: { [need]: 1 + random.int(3) } },
    { step: word(), facing: [ground, floor], uses: { [first]: some() }, leaves: bench },
    { step: word(), facing: [ground, floor], uses: { [rubble]: 1 }, leaves: rock },
    { step: word(), facing: [ground, floor], uses: { [random.pick([rubble, second])]: some() }, leaves: kiln },
    { step: word(), near: [bench], uses: { [first]: some() }, gives: { [pick]: 1 } },
    { step: word(), near: [random.pick([bench, kiln])], uses: { [first]: 1, [second]: some() }, gives: { [drill]: 1 } },
    { step: word(), near: [bench, kiln], uses: { [rubble]: some(), [third]: 1 }, gives: { [idol]: 1 } },
  ].map((rule) => ({ near: [], uses: {}, gives: {}, ...rule, prize: word() }));
  const stocks = [first, second, third, rubble, pick, drill, idol];
  const steps = random.shuffle([...new Set([...Object.keys(WAYS), word(), ...rules.map(({ step }) => step)])]);
  return {
    rules,
    steps,
    stocks,
    ground,
    rock,
    floor,
    pit,
    spring,
    hunter,
    life,
    need,
    light,
    take,
    drain: 12 + random.int(10),
  };
}

export class GeneratedWorld {
  /** Every step that it has been asked to take. */
  taken = new Set();

  constructor(seed, { length = 600, hasHunter = true, mishaps = [] } = {}) {
    Object.assign(this, rulesFor(seed), { length, hasHunter, mishaps: [...mishaps] });
  }

  reset(_problem, _file, { seed }) {
    const { ground, rock, pit, spring, rules } = this;
    const random = new Random(seed, "map");
    const ridge = random.pick([3, SIDE - 10]);
    const scattered = [
      rules[0].facing[0],
      rules[0].facing[0],
      rules[0].facing[0],
      rules[2].facing[0],
      rules[2].facing[0],
      spring,
      rules[3].facing[0],
      pit,
    ];
    this.map = Array.from({ length: SIDE * SIDE }, (_, i) => {
      const x = i % SIDE;
      return x >= ridge && x < ridge + 7 ? rock : random.float() < 0.09 ? random.pick(scattered) : ground;
    });
    Object.assign(this, { random, at: [SIDE / 2, SIDE / 2], facing: [0, 1], time: 0, hunters: [], earned: new Set() });
    this.map[this.cell(this.at)] = ground;
    this.values = { ...Object.fromEntries(this.stocks.map((name) => [name, 0])), [this.life]: TOP, [this.need]: TOP };
    return { ...this.reply(0), actions: this.steps.map((step) => `(${step})`) };
  }

  cell([x, y]) {
    return x >= 0 && y >= 0 && x < SIDE && y < SIDE ? y * SIDE + x : -1;
  }

  hunterAt([x, y]) {
    return this.hunters.find(({ at }) => at[0] === x && at[1] === y);
  }

  isOpen(place) {
    return [this.ground, this.floor].includes(this.map[this.cell(place)]) && !this.hunterAt(place);
  }

  get isNight() {
    return this.time % DAY >= 0.7 * DAY;
  }

  apply(step) {
    const { at, facing, values, map } = this;
    const ahead = [at[0] + facing[0], at[1] + facing[1]];
    const prey = this.hunterAt(ahead);
    if (prey && step === this.take && ++prey.blows === 2) this.hunters = this.hunters.filter((each) => each !== prey);
    const near = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => map[this.cell([at[0] + x, at[1] + y])]));
    const rule = this.rules.find(
      (each) =>
        each.step === step &&
        (!each.facing || (!prey && each.facing.includes(map[this.cell(ahead)]))) &&
        (!each.tool || values[each.tool] > 0) &&
        each.near.every((kind) => near.includes(kind)) &&
        Object.entries(each.uses).every(([name, amount]) => values[name] >= amount),
    );
    // Just as a step fails for the first times, what is ahead crumbles by itself.
    if (!rule && this.mishaps[0]?.step === step && map[this.cell(ahead)] === this.mishaps[0].kind) {
      map[this.cell(ahead)] = this.floor;
      this.mishaps.shift();
    }
    if (!rule) return;
    for (const name in rule.uses) values[name] -= rule.uses[name];
    for (const name in rule.gives) values[name] = Math.min(TOP, values[name] + rule.gives[name]);
    if (rule.leaves) map[this.cell(ahead)] = rule.leaves;
    this.earned.add(rule.prize);
  }

  hunt() {
    const { at, random } = this;
    const spot = [at[0] + random.pick([-5, 5]), at[1] + random.int(9) - 4];
    if (
      this.hasHunter &&
      random.float() < (this.isNight ? 0.08 : 0.004) &&
      this.map[this.cell(spot)] === this.ground &&
      !this.hunterAt(spot)
    )
      this.hunters.push({ at: spot, blows: 0, until: this.time + 40 });
    this.hunters = this.hunters.filter(({ until }) => until > this.time);
    for (const each of this.hunters) {
      const [x, y] = [at[0] - each.at[0], at[1] - each.at[1]];
      const next =
        Math.abs(x) > Math.abs(y) ? [each.at[0] + Math.sign(x), each.at[1]] : [each.at[0], each.at[1] + Math.sign(y)];
      if (Math.abs(x) + Math.abs(y) > 1) each.at = this.isOpen(next) && random.float() < 0.8 ? next : each.at;
      else if (random.float() < 0.4) this.values[this.life] -= 3;
    }
  }

  act(text) {
    const [step, { values, life, need }, earlier] = [text.slice(1, -1), this, this.earned.size];
    this.taken.add(text);
    this.time++;
    if (step in WAYS) {
      this.facing = WAYS[step];
      const next = [this.at[0] + this.facing[0], this.at[1] + this.facing[1]];
      if (this.map[this.cell(next)] === this.pit) [this.at, values[life]] = [next, Number.NEGATIVE_INFINITY];
      else if (this.isOpen(next)) this.at = next;
    } else this.apply(step);
    if (this.time % this.drain === 0) values[need] = Math.max(0, values[need] - 1);
    if (values[need] === 0 ? this.time % 7 === 0 : this.time % 19 === 0) values[life] += values[need] === 0 ? -1 : 1;
    this.hunt();
    values[life] = Math.max(0, Math.min(TOP, values[life]));
    return this.reply(this.earned.size - earlier);
  }

  wait() {
    return this.act("()");
  }

  measures() {
    return Object.fromEntries(this.rules.map(({ prize }) => [prize, Number(this.earned.has(prize))]));
  }

  reply(reward) {
    const [x, y] = this.at;
    const span = [-3, -2, -1, 0, 1, 2, 3];
    const cellAt = (place) => `${this.map[this.cell(place)] ?? "edge"}${this.hunterAt(place) ? ` ${this.hunter}` : ""}`;
    const values = Object.entries({ ...this.values, [this.light]: this.isNight ? 1 : 2 }).map(([name, value]) => [
      `(${name})`,
      value,
    ]);
    return {
      state: State.of([...this.earned].map((prize) => `(won ${prize})`)),
      values: Object.fromEntries(values),
      view: {
        at: [x, y],
        facing: this.facing,
        corner: [x - 3, y - 3],
        cells: span.map((j) => span.map((i) => cellAt([x + i, y + j]))),
      },
      reward,
      done: this.values[this.life] === 0 || this.time >= this.length,
    };
  }
}

/** A rule as sorted lists of its conditions and effects, in the model's words. */
export function trueForm({ step, facing, tool, near, uses, gives, leaves, prize }) {
  return {
    step: `(${step})`,
    facing: facing?.toSorted(),
    needs: [
      ...(tool ? [`(>= (${tool}) 1)`] : []),
      ...near.map((kind) => `(near ${kind})`),
      ...Object.entries(uses).map(([name, amount]) => `(>= (${name}) ${amount})`),
    ].sort(),
    shifts: Object.fromEntries([
      ...Object.entries(gives).map(([name, n]) => [`(${name})`, n]),
      ...Object.entries(uses).map(([name, n]) => [`(${name})`, -n]),
    ]),
    leaves,
    adds: [`(won ${prize})`],
  };
}
