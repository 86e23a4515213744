import type * as z from "zod";

/** One thing said. */
export interface Utterance {
  readonly speaker: "user" | "talker";
  readonly text: string;
}

/** Something that a Reasoner's model may call. Its input is checked against the schema first. */
export interface Tool<Input = unknown> {
  readonly description: string;
  readonly input: z.ZodType<Input>;
  run(input: Input): unknown;
}

/** What a Reasoner works with in one round. Its model is shown the history, the belief, and the round's steps so far. */
export interface ReasonerContext<B> {
  readonly belief: B;
  readonly history: readonly Utterance[];
  /** The user's messages that it has not yet reasoned about, in order. */
  readonly messages: readonly string[];
  /** Aborted when the round has taken too long, or the chat is closed. */
  readonly signal: AbortSignal;
  /** Has the model think, and call these tools, for a few steps. Returns its thoughts. */
  think(instructions: string, tools?: Readonly<Record<string, Tool>>): Promise<string>;
  /** Calls a tool directly, and shows the model the result from then on. */
  call<Input>(name: string, tool: Tool<Input>, input: Input): Promise<unknown>;
  /** Has the model fill in a schema. */
  extract<T>(instructions: string, schema: z.ZodType<T>): Promise<T>;
}

/** What a round comes to. */
export interface Conclusion<B> {
  /** New values for fields that the Reasoner owns. */
  readonly belief?: Partial<B>;
  /** Words for the Talker to pass on as they are, such as a plan. */
  readonly tell?: string;
}

/** System 2. It runs beside the Talker, one round at a time, and alone writes the fields of the belief that it `owns`. */
export interface Reasoner<B> {
  readonly name: string;
  readonly owns: readonly (keyof B & string)[];
  reason(reasoning: ReasonerContext<B>): Conclusion<B> | Promise<Conclusion<B>>;
}

/** A conversational agent, after Christakopoulou, Mourad and Matarić. A folder's `dialogue.ts` exports one as its default. */
export interface Dialogue<B extends object = Record<string, unknown>> {
  readonly name: string;
  readonly description?: string;
  /** Shown before each conversation. */
  readonly notice?: string;
  /** Every belief must fit this. The first one is what it makes of an empty object, so give each field a default. */
  readonly schema: z.ZodType<B>;
  readonly reasoners: readonly Reasoner<B>[];
  /** The Talker's instructions. */
  instructions(belief: B): string;
  /** Whether the Talker should wait for the Reasoners before it answers this message. */
  waits(belief: B, message: string): boolean;
  /** Where the arbiter decides that, a name for the kind of moment. It learns for each kind whether waiting pays. */
  situation?(belief: B, message: string): string;
}
