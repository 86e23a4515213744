import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readTrace } from "../../src/index.js";
import { folderWith, ROOT, read, until } from "../helpers.js";
import { chatWith, coachScript, NEVER, runChat, server, startChat } from "./chats.js";

const SOON = { "retry-after-ms": "1" };
const failing = (model, answer) => (request) =>
  request.model === model && request.last.endsWith("bad") ? answer : coachScript(request);

test.each([
  ["a time-out", NEVER, "took longer than 2 s"],
  ["HTTP 500", { status: 500, headers: SOON }, "HTTP 500"],
  ["HTTP 429 that lasts", { status: 429, headers: SOON }, "HTTP 429"],
  ["malformed JSON", "{:}", "it is not JSON"],
  ["JSON of another shape", { json: { phase: "dreaming" } }, '"phase" is wrong'],
])("after %s the Reasoner's last good belief stays, and no message is lost", async (_, answer, fault) => {
  const { chat, turn, faults, of } = await chatWith("sleep-coach", failing("slow", answer), { timeout: 2 });
  await turn("Noise");
  const good = chat.belief;
  expect(await turn("bad")).toBe("Tell me more.");
  expect([chat.belief, faults]).toEqual([good, [expect.stringContaining(fault)]]);
  expect(of("reasoning").at(-1).kind).toBe("failure");
  await turn("Light");
  expect(chat.belief.concern).toBe("Light");
});

test.each([
  ["a time-out", { pieces: ["So", NEVER] }, "took longer than 2 s", ["So"]],
  ["HTTP 503", { status: 503, headers: SOON }, "HTTP 503", []],
  ["a reset stream", { pieces: ["So"], ending: "reset" }, "the model fast failed", ["So"]],
  ["a stream that ends early", { pieces: ["So"], ending: "early" }, "the model fast failed", ["So"]],
  ["an empty reply", { pieces: [] }, "empty reply", []],
])("%s in the Talker is an error, and the chat goes on", async (_, answer, fault, kept) => {
  const { chat, turn, of } = await chatWith("sleep-coach", failing("fast", answer), { timeout: 2 });
  await expect(chat.say("bad")).rejects.toMatchObject({ exitStatus: 4, message: expect.stringContaining(fault) });
  expect(of("turn").flatMap(({ broken, text }) => (broken ? text : []))).toEqual(kept);
  expect(await turn("Noise")).toBe("Tell me more.");
});

test("after a 429 it waits as long as Retry-After says, and tries again", async () => {
  let calls = 0;
  const { turn, requests } = await chatWith("sleep-coach", (request) =>
    request.model === "fast" && calls++ === 0 ? { status: 429, headers: { "retry-after": "3" } } : coachScript(request),
  );
  expect(await turn("Noise")).toBe("Tell me more.");
  const [first, second] = requests.filter(({ model }) => model === "fast");
  expect(second.at - first.at).toBeGreaterThan(2900);
});

test("fenced JSON is read, also from a server that takes no schema", async () => {
  const { chat, turn, faults } = await chatWith("sleep-coach", (request) => {
    if (request.response_format) return { status: 400, error: "response_format is not supported" };
    const answer = coachScript(request);
    return answer.json ? `Sure!\n\`\`\`json\n${JSON.stringify(answer.json)}\n\`\`\`` : answer;
  });
  await turn("Noise");
  expect([chat.belief.concern, faults]).toEqual(["Noise", []]);
});

test("a history too long for the context is cut from its start, and a message too long by itself is refused", async () => {
  const { chat, turn, faults, requests } = await chatWith("sleep-coach", (request) =>
    JSON.stringify(request.messages.slice(1)).length > 400
      ? { status: 400, error: "the request exceeds the available context size" }
      : coachScript(request),
  );
  for (let i = 0; i < 8; i++) await turn(`Noise ${i} ${"z".repeat(60)}`);
  expect([chat.belief.concern.slice(0, 7), chat.history.length, faults]).toEqual(["Noise 7", 16, []]);
  expect(JSON.stringify(requests.at(-1).messages)).not.toContain("Noise 0");
  await expect(chat.say("z".repeat(500))).rejects.toMatchObject({ exitStatus: 3 });
});

test("a model can call only the declared tools, and only with input that fits", async () => {
  const { chat, turn, of, faults } = await chatWith("sleep-coach", (request) =>
    request.tools && request.messages.at(-1).role !== "tool"
      ? {
          calls: [
            ["shell", { command: "date" }],
            ["constructor", {}],
            ["search", { query: 7 }],
          ],
        }
      : coachScript(request),
  );
  await turn("A plan for noise");
  expect(
    of("reasoning")
      .filter(({ text }) => text.includes("was not run"))
      .map(({ text }) => text.split(" ")[0]),
  ).toEqual(["shell", "constructor", "search"]);
  expect([chat.belief.plan.length, faults]).toEqual([1, []]);
});

const flags = (url) => [
  "sleep-coach",
  "--base-url",
  url,
  "--talker-model",
  "fast",
  "--reasoner-model",
  "slow",
  "--memory",
  "m.jsonl",
];

test("the key goes to the named server, and into no trace, memory or error", async () => {
  const key = "sk-not-a-real-key";
  const { url, requests } = await server((request) =>
    request.last.endsWith("bad")
      ? { status: 401, error: `wrong key: ${request.headers.authorization}` }
      : coachScript(request),
  );
  const cwd = folderWith();
  const { stdout, stderr, status } = await runChat([...flags(url), "--trace", "t.jsonl"], `my key is ${key}\nbad\n`, {
    cwd,
    env: { MIDCA_API_KEY: key },
  });
  expect([status, requests[0].headers.authorization]).toEqual([4, `Bearer ${key}`]);
  expect(stdout).toContain("not medical advice");
  expect(stderr).toContain("HTTP 401: wrong key: Bearer [key]");
  expect(stdout + stderr + read(cwd, "m.jsonl") + read(cwd, "t.jsonl")).not.toContain(key);
});

test("a redirect is not followed", async () => {
  const other = await server(coachScript);
  const { chat } = await chatWith("sleep-coach", () => ({
    status: 307,
    headers: { location: `${other.url}/chat/completions` },
  }));
  await expect(chat.say("Noise")).rejects.toThrow("HTTP 307");
  expect(other.requests).toEqual([]);
});

test.each(["SIGKILL", "SIGINT"])(
  "after %s in the middle of a round, the next conversation has all that was said",
  async (signal) => {
    const first = await server(failing("slow", NEVER));
    const cwd = folderWith();
    const { child, ended, output } = startChat([...flags(first.url), "--trace", "t.jsonl"], { cwd });
    child.stdin.write("Noise\nI gasp at night, it is bad\n");
    await until(() => output.stdout.includes("talk to a doctor about that.\n"));
    child.kill(signal);
    expect((await ended).signal).toBe(signal);
    if (signal === "SIGINT") expect([...readTrace(join(cwd, "t.jsonl"))].at(-1).event.text).toContain("doctor");

    writeFileSync(join(cwd, "m.jsonl"), '{"type":"turn","spea', { flag: "a" });
    const { chat, turn, requests, faults } = await chatWith("sleep-coach", coachScript, {
      memory: join(cwd, "m.jsonl"),
    });
    expect(chat.belief).toMatchObject({ concern: "Noise", warningSigns: ["pauses in breathing"] });
    await turn("Light");
    expect(JSON.stringify(requests.find(({ model }) => model === "slow").messages)).toMatch(/Noise.*gasp.*Light/);
    expect(faults).toEqual([expect.stringContaining("cut off")]);
  },
);

const SAMPLE = join(ROOT, "test/samples/conversation-1.jsonl");

test("a conversation of version 1 opens whole, also as Windows saves it", async () => {
  const memory = join(folderWith(), "m.jsonl");
  writeFileSync(memory, `\uFEFF${read(SAMPLE).replaceAll("\n", "\r\n")}`);
  const { chat, turn, of } = await chatWith("sleep-coach", coachScript, { memory, wait: "arbiter" });
  expect(read(memory)).toBe(read(SAMPLE));
  expect([chat.history.length, chat.belief.concern]).toEqual([2, "traffic noise"]);
  await turn("Light");
  expect(of("arbitration")[0].action).toBe("speak");
});

test.each([
  ['"version":1', '"version":2', /m\.jsonl:1:1: .*version 2/],
  ['"dialogue":"sleep-coach"', '"dialogue":"tutor"', /with "tutor", not "sleep-coach"/],
  ['"speaker":"user"', '"speaker":7', /m\.jsonl:2:1: this entry is damaged/],
  ['"traffic noise"}', "7}", /remembered belief does not fit .* "concern"/],
])("a memory with %s as %s is refused and left as it is", async (from, to, message) => {
  const memory = join(folderWith(), "m.jsonl");
  writeFileSync(memory, read(SAMPLE).replace(from, to));
  await expect(chatWith("sleep-coach", coachScript, { memory })).rejects.toThrow(message);
  expect(read(memory)).toBe(read(SAMPLE).replace(from, to));
});

test.each([
  [["sleep-coach"], "needs a language model"],
  [["sleep-coach", "--talker-model", "m"], "needs both --base-url"],
  [["sleep-coach", "--base-url", "localhost:1", "--talker-model", "m"], "must be an address"],
  [["constrained-grid"], "it is a study"],
])("midca chat %j is bad input", async (args, message) => {
  expect(await runChat(args, "hello\n")).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
