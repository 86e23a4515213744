import type { Agent } from "../agent/agent.js";
import { tellResidual } from "../confidence/assessment.js";
import type { State } from "../logic/state.js";
import { printActionOf } from "../pddl/print.js";
import { actionNameOf } from "../pddl/snaps.js";
import { sum } from "../support/collections.js";
import { printable } from "../support/errors.js";
import { plural } from "../support/prose.js";
import { BOOKKEEPING, isPrize, isRecount, levelOf } from "../trace/classify.js";
import { diffLines } from "../trace/diff-lines.js";
import type { TraceEvent } from "../trace/events.js";
import { BLANK, type MentalState } from "../trace/mental-state.js";
import type { Picture } from "../trace/picture.js";
import type { EpisodeResult, Repair } from "../trace/records.js";
import { replay } from "../trace/replay.js";
import { describeStep, tally } from "../trace/sentences.js";
import { headerAfter } from "../trace/step.js";
import { tellFrequency, tellInvented, tellOdds } from "../trace/uncertainty-sentences.js";
import type { World } from "../worlds/world.js";
import { draw, drawWithLegend, legend, paint, wrap } from "./terminal.js";

const CYCLE_WIDTH = 4;
const LABEL_WIDTH = 20;
/** Two spaces follow the cycle, and one the label. */
const TEXT_COLUMN = CYCLE_WIDTH + 2 + LABEL_WIDTH + 1;
const MAX_REPAIR_CHARACTERS = 200;
const MEASURE_DECIMALS = 3;
/** How often a routine surprise is told before it is passed over. */
const WITNESSED_IN_FULL = 2;

/** Tells a run as a story, from its trace alone. */
export class Narrator {
  /** Beyond the story: each action too, or every event. */
  detail: "story" | "actions" | "everything" = "story";
  #state = BLANK;
  #header: TraceEvent<"header"> | undefined;
  #first: State = BLANK.world;
  /** The failures that have been told, and the events that follow from one not worth retelling. */
  readonly #told = new Set<string>();
  readonly #routine = new Set<number>();
  #episode = 0;
  #isOpenWorld = false;
  #witnessed = 0;
  #foreseen = 0;
  #clauses = new Set<string>();

  constructor(
    private readonly picture?: (state: State) => Picture,
    private readonly measures?: World["measures"],
  ) {}

  readonly listen = (event: TraceEvent): void => {
    const before = this.#state;
    this.#state = replay(before, event);
    if (event.type === "header") this.#header = event;
    if (!this.#header) return;
    this.#header = headerAfter(this.#header, event);
    const retold = this.#isRetold(event);
    if (retold) this.#routine.add(event.id);

    const isLandmark = ["header", "episode", "repair", "episode-end"].includes(event.type);
    if (!isLandmark && !this.#isNews(event, before, retold)) return;

    const { label, text } = describeStep({ event, header: this.#header, before, after: this.#state });
    if (event.type === "header")
      console.log(
        `${paint("bold", text)}; planner: ${event.configuration.planner}; meta planner: ${event.configuration.metaPlanner}`,
      );
    else if (event.type === "episode") {
      this.#first = this.#state.world;
      this.#episode = event.id;
      this.#isOpenWorld = event.view !== undefined;
      this.#routine.clear();
      console.log(`\n${paint("bold", `== ${event.problem} ==`)}`);
    } else if (event.type === "repair") this.#tellRepair(event, text);
    else if (event.type === "episode-end") {
      this.#line(event, label, text);
      const counted = Object.entries(this.measures?.() ?? {}).map(
        ([name, value]) => `${name.replaceAll("_", " ")}: ${Number(value.toFixed(MEASURE_DECIMALS))}`,
      );
      if (counted.length > 0) this.#line(event, "measures", counted.join(", "));
      this.#drawEpisode();
    } else this.#line(event, label, text);
  };

  /** The reasoning about a failure is told in full once for each Meta-XP, and later only its outcome. */
  #isRetold(event: TraceEvent): boolean {
    const isOld = (key: string): boolean => this.#told.size === this.#told.add(key).size;
    if (event.type === "expectation-failure") return isOld(`${event.expectation} ${event.rivals?.[0]?.metaXp}`);
    if (event.type === "weighing") return isOld(`verdict ${event.verdict}`);
    if (event.type === "conclusion") return isOld(event.cause ? event.text : "no verdict");
    if (event.type === "opportunity") return event.rivals.length === 0 || isOld(event.opportunity);
    // Many goals may fail one expectation at once.
    if (event.type === "unexplained-failure") return isOld(`${this.#episode} ${event.cycle} ${event.expectation}`);
    return event.type.startsWith("meta-") && this.#routine.has(event.causes[0]);
  }

  #isNews(event: TraceEvent, before: MentalState, retold: boolean): boolean {
    const after = this.#state;
    if (this.detail === "everything") return true;
    if (BOOKKEEPING.includes(event.type) || event.type === "instruction") return false;
    if (this.detail === "actions" && event.type !== "mental") return true;
    // A life in an open world has too many plans and experiments to tell.
    if (this.#isOpenWorld) return event.type === "refit" ? !isRecount(event) : event.type === "death" || isPrize(event);
    if (event.type === "meta-outcome" && event.outcome !== "achieved") return true;
    if (event.type !== "mental") return !retold && !["world", "meta-step", "reconsider"].includes(event.type);
    // What others were seen to do needs no telling each time.
    const seen = after.lastAction?.others.length !== 0 && this.#witnessed >= WITNESSED_IN_FULL;
    // Nor does each stroke of luck, once there are odds for it.
    if (event.action === "detect-discrepancies")
      return after.discrepancies.length > 0 && !seen && this.#foreseen < WITNESSED_IN_FULL;
    if (event.action === "explain") {
      if (after.explanations.some((each) => each.learned)) return this.#foreseen++ < WITNESSED_IN_FULL;
      if (after.explanations.some((each) => each.seen)) this.#witnessed++;
      return after.explanations.some((each) => !each.seen || !seen);
    }
    if (event.action === "insert-goals")
      return (
        after.agenda !== before.agenda &&
        after.agenda.length > before.agenda.length &&
        (event.cycle > 1 || this.#told.size === 0)
      );
    return (
      event.action === "plan" &&
      (after.plan !== before.plan ||
        after.agenda.some(({ status }, i) => status === "unplanned" && before.agenda[i].status !== status))
    );
  }

  #line(event: TraceEvent, label: string, text: string): void {
    const { cycle, type } = event;
    const meta = levelOf(event) === "metacognition";
    const style = type === "goal-rejected" || label === "discrepancy" ? "yellow" : meta ? "cyan" : "reset";
    console.log(
      `${paint("gray", String(cycle).padStart(CYCLE_WIDTH))}  ${paint(style, label.padEnd(LABEL_WIDTH))} ${wrap(text, TEXT_COLUMN)}`,
    );
  }

  #tellRepair(event: TraceEvent<"repair">, text: string): void {
    const reports = event.repair.edits.flatMap(({ foil }) => foil ?? []);
    for (const { clause } of reports) if (!this.#clauses.has(clause)) this.#line(event, "FOIL clause", clause);
    this.#clauses = new Set([...this.#clauses, ...reports.map(({ clause }) => clause)]);
    // A FOIL clause or the PDDL itself says the same more briefly than a long list of changes.
    this.#line(
      event,
      "repair",
      text.length > MAX_REPAIR_CHARACTERS
        ? `${actionNameOf(event.repair.operator)}: ${plural(event.repair.change.split("; ").length, "change")}`
        : text,
    );
    const brief = this.#routine.has(event.causes[0]);
    for (const { mark, line } of diffLines(event.repair.before, event.repair.after)) {
      if (mark !== " " || !brief)
        console.log(`      ${paint(mark === "+" ? "green" : mark === "-" ? "red" : "reset", `${mark} ${line}`)}`);
    }
  }

  /** Says whether the domain has a picture to draw. */
  drawState(): boolean {
    const picture = this.picture?.(this.#state.world);
    if (picture) console.log(drawWithLegend(picture));
    return picture !== undefined;
  }

  #drawEpisode(): void {
    const { picture } = this;
    if (!picture) return;
    const pictures = [this.#first, this.#state.world].map((state) => picture(state));
    const [start, end] = pictures.map(draw);
    const key = legend(pictures);
    console.log(`\n      ${"before".padEnd(2 * pictures[0].width + 5)}after`);
    for (const [row, line] of start.entries())
      console.log(`      ${line}      ${end[row] ?? ""}      ${key[row] ?? ""}`.trimEnd());
  }

  summarise(results: readonly EpisodeResult[], repairs: readonly Repair[], agent: Agent): void {
    const { model, odds, learnedEvents, invented, methodRepairs } = agent.knowledge;
    const { advice, unexplained } = agent.assess();
    const total = (count: (result: EpisodeResult) => number): number => sum(results.map(count));
    const counts = [
      tally(results, "achieved"),
      `${total(({ rejected }) => rejected.length)} rejected as harmful`,
      plural(
        total(({ actions }) => actions),
        "action",
      ),
      plural(repairs.length + methodRepairs.length, "repair"),
    ];
    console.log(`\n${paint("bold", `${plural(results.length, "problem")}: ${counts.join(", ")}`)}`);
    console.log(printable(advice));
    for (const each of unexplained) console.log(printable(`Unexplained: ${tellResidual(each)}`));
    for (const each of invented) console.log(printable(`Invented: ${tellInvented(each)}`));
    const changed = new Set([...repairs, ...odds].map(({ operator }) => actionNameOf(operator)));
    for (const name of changed) {
      const operator = model.operators.find((each) => each.name === name);
      if (operator) console.log(`\n${printActionOf(model, operator, 0)}`);
      for (const each of odds.filter((own) => actionNameOf(own.operator) === name)) console.log(`; ${tellOdds(each)}`);
    }
    for (const { after } of methodRepairs) console.log(`\n${after}`);
    for (const event of learnedEvents)
      console.log(`\n; This happens by itself, in some cycles (${tellFrequency(event)}).\n${event.definition}`);
  }
}
