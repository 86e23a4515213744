import { setTimeout as sleep } from "node:timers/promises";
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { modelAt } from "../../src/dialogue/endpoint.js";
import { chatWith, coachScript, server, startChat } from "./chats.js";

const ASK = "Make me a plan against noise.";

test.each([
  [
    "vLLM",
    { status: 400, body: { object: "error", message: '"auto" tool choice requires --enable-auto-tool-choice' } },
  ],
  ["Ollama", { status: 400, error: "small:latest does not support tools" }],
  ["llama.cpp", { status: 500, error: "tools param requires --jinja flag" }],
])(
  "a server that refuses tools as %s does still gives a plan with reading, and is not offered them again",
  async (_, refusal) => {
    const { chat, turn, requests, faults } = await chatWith("sleep-coach", (request) =>
      request.tools ? refusal : coachScript(request),
    );
    await turn(ASK);
    await turn("Add to the plan: my room is hot.");
    expect(faults).toEqual([]);
    expect(chat.belief.plan.map(({ resource }) => resource.title)).toEqual([
      expect.stringMatching(/Bedroom/),
      expect.stringMatching(/temperature/),
    ]);
    expect(requests.filter(({ tools }) => tools)).toHaveLength(1);
  },
);

const GEMINI = "The input token count (9) exceeds the maximum number of tokens allowed (8).";
const TGI = "Input validation error: `inputs` tokens + `max_new_tokens` must be <= 8. Given: 9 `inputs` tokens";
const inStream = (chunk) => ({ status: 200, raw: `data: ${JSON.stringify(chunk)}\n\n` });

test.each([
  ["in an array", { status: 400, body: [{ error: { code: 400, message: GEMINI } }] }, GEMINI],
  ["with 422", { status: 422, body: { error: TGI, error_type: "validation" } }, TGI],
  ["as a list of details", { status: 422, body: { detail: [{ loc: ["body"], msg: "too long" }] } }, "body: too long"],
  ["as plain text", { status: 422, raw: "`inputs` must have less than 8 tokens" }, "less than 8 tokens"],
  [
    "through a router",
    { status: 400, body: { error: { message: "Provider error", metadata: { raw: `[{"error":"${GEMINI}"}]` } } } },
    GEMINI,
  ],
  ["within the stream", inStream({ error: { message: GEMINI } }), GEMINI],
  ["as a list of errors, with 200", inStream({ errors: [{ message: GEMINI }] }), GEMINI],
  ["within the stream, as bare text", inStream({ error: TGI }), TGI],
])("a server that says %s that the history is too long gets less of it", async (_, refusal, reason) => {
  const { chat, turn } = await chatWith("sleep-coach", (request) =>
    request.stream && JSON.stringify(request.messages.slice(1)).length > 200 ? refusal : coachScript(request),
  );
  for (let i = 0; i < 3; i++) expect(await turn(`Noise ${"z".repeat(60)}`)).toBe("Tell me more.");
  await expect(chat.say("z".repeat(300))).rejects.toMatchObject({
    exitStatus: 3,
    message: expect.stringContaining(reason),
  });
});

test.each([
  [{ status: 403, body: [{ error: { message: "the key has expired" } }] }, "HTTP 403: the key has expired"],
  [{ status: 429, headers: { "retry-after-ms": "1" }, error: "too many tokens a minute" }, "HTTP 429: too many"],
  [{ status: 422, body: { error: "`max_new_tokens` must be <= 192" } }, "HTTP 422: `max_new_tokens`"],
  [
    { status: 200, raw: inStream({ choices: [{ delta: { content: "So" } }] }).raw + inStream({ error: TGI }).raw },
    `failed: ${TGI}`,
  ],
])("the refusal %j keeps its reason, and costs no history", async (refusal, reason) => {
  const { chat, turn, requests } = await chatWith("sleep-coach", (request) =>
    request.stream && request.last === "bad" ? refusal : coachScript(request),
  );
  await turn("Noise");
  await expect(chat.say("bad")).rejects.toMatchObject({ exitStatus: 4, message: expect.stringContaining(reason) });
  await turn("Light");
  expect(requests.findLast(({ stream }) => stream).messages[1].content).toBe("Noise");
});

test("one garbled tool call does not cost the model its tools", async () => {
  let calls = 0;
  const { turn, requests } = await chatWith("sleep-coach", (request) =>
    request.tools && calls++ === 0
      ? { status: 400, error: "Failed to parse tool call arguments as JSON" }
      : coachScript(request),
  );
  await turn(ASK);
  await turn("Add to the plan: my room is hot.");
  expect(requests.filter(({ tools }) => tools).length).toBeGreaterThan(1);
});

test.each([
  ["max_tokens", "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.", 77],
  ["max_tokens", "unknown field max_tokens", undefined],
  ["temperature", "Unsupported value: 'temperature' does not support 0", undefined],
])("a server that rejects %s with %j is asked without it", async (name, error, cap) => {
  const script = (request) => (name in request ? { status: 400, error } : coachScript(request));
  const { turn, requests, faults } = await chatWith("sleep-coach", script, { maxTokens: 77 });
  expect([await turn("Hello"), faults]).toEqual(["Tell me more.", []]);
  expect(requests.at(-1).max_completion_tokens).toBe(cap);
});

test("what a model thinks aloud is not said, stored or taken for its answer", async () => {
  const thought = ["<th", 'ink>maybe {"phase":"planning"}</thi', "nk>\n\n"];
  const { chat, turn, pieces } = await chatWith("sleep-coach", (request) => {
    const answer = coachScript(request);
    return { pieces: [...thought, answer.json ? JSON.stringify(answer.json) : answer] };
  });
  await turn("I wake up.");
  expect([pieces.join(""), chat.history.at(-1).text]).toEqual(["Tell me more.", "Tell me more."]);
  expect(chat.belief).toMatchObject({ phase: "understanding", concern: "I wake up." });
});

test.each([["Try to"], ["<think>Let me see"], [""]])(
  "the reply %j, cut off for its length, is an error that names the flag",
  async (text) => {
    const { chat, of, faults } = await chatWith("sleep-coach", () => ({ pieces: [text], ending: "length" }));
    await expect(chat.say("Hello")).rejects.toThrow(/cut off for its length; --max-tokens .* 1024/);
    await chat.settled();
    expect(of("turn").slice(1)).toMatchObject(text === "Try to" ? [{ text, broken: true }] : []);
    expect(faults).toEqual([expect.stringContaining("--max-tokens")]);
  },
);

test("a base URL keeps its query, --max-tokens is sent, and a top-level message is shown", async () => {
  const { url, requests } = await server(() => ({ status: 404, body: { message: "no model is called m" } }));
  const { child, output, ended } = startChat([
    "sleep-coach",
    "--base-url",
    `${url}?api-version=2`,
    "--talker-model",
    "m",
    "--max-tokens",
    "9",
  ]);
  child.stdin.end("Hello\n");
  await ended;
  expect(requests[0]).toMatchObject({ url: "/v1/chat/completions?api-version=2", max_tokens: 9 });
  expect(output.stderr).toContain("HTTP 404: no model is called m");
});

test("the time limits of Node's own fetch do not cut a slow reply short", async () => {
  const usual = getGlobalDispatcher();
  setGlobalDispatcher(new Agent({ headersTimeout: 1 }));
  onTestFinished(() => setGlobalDispatcher(usual));
  const { url } = await server(() => sleep(1500, "At last."));
  const prompt = [{ role: "user", content: [{ type: "text", text: "Hello" }] }];
  expect((await (await modelAt(url, "m")).doGenerate({ prompt })).content).toMatchObject([{ text: "At last." }]);
});

test("a planning turn notes what the user says, and a plan grows past six steps, with descriptions and reasons", async () => {
  let count = 0;
  const { chat, turn } = await chatWith("sleep-coach", (request) => {
    if (!/^(Write|Revise)/.test(request.system)) return coachScript(request);
    if (/again\.$/.test(request.last)) return { json: { steps: [{ step: "Step 2", reading: "bedroom" }] } };
    if (/drop/.test(request.last)) return { json: { steps: [], remove: [1] } };
    const step = () => ({
      step: `Step ${++count}`,
      description: "Like so, see www.example.org",
      reading: "bedroom",
      reason: "It is about noise.",
    });
    return { json: { steps: [step(), step(), step(), step()] } };
  });
  await turn(ASK);
  expect(chat.belief).toMatchObject({
    phase: "planning",
    concern: ASK,
    environment: ["street"],
    goals: ["seven hours"],
  });
  expect(await turn("Add more to the plan.")).toMatch(
    /8\. Step 8\n {3}Like so, see \[link removed\]\n {3}Bedroom.*\n {3}Why: It is about noise\./,
  );
  await turn("Please drop the plan's first step.");
  expect(chat.belief.plan.map(({ step }) => step)).toEqual([2, 3, 4, 5, 6, 7, 8].map((n) => `Step ${n}`));
  const { plan } = chat.belief;
  await turn("Write the plan again.");
  expect(chat.belief.plan).toEqual(plan);
});
