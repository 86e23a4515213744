import { expect, test } from "vitest";
import { textLog } from "../../src/index.js";
import { pddlName, stepsOfCall } from "../../src/logic/logs/call.js";
import { callsIn } from "../../src/logic/logs/log-reader.js";

const read = (lines) => [
  ...callsIn(textLog(lines.map((each) => (typeof each === "string" ? each : JSON.stringify(each))).join("\n"))),
];
const [ARGS, TEXT] = [{ order: "o7" }, '{"order": "o7"}'];
const asks = (id, name) => ({ id, type: "function", function: { name, arguments: TEXT } });
const uses = (id, name) => ({ type: "tool_use", id, name, input: ARGS });
const CHAT = [
  { role: "user", content: "Pay it, then cancel it." },
  { role: "assistant", content: null, tool_calls: [asks("a", "pay"), asks("b", "cancel")] },
  { role: "tool", tool_call_id: "a", content: '{"status": "paid", "error": null}' },
  { role: "tool", tool_call_id: "b", content: '{"error": "not pending"}' },
  { role: "assistant", content: "It could not be cancelled." },
];

test.each(
  Object.entries({
    "plain calls": [{ name: "pay", arguments: ARGS }, "", { name: "cancel", arguments: ARGS, error: "not pending" }],
    "other keys": [
      { tool: "pay", args: TEXT, ok: true },
      { tool: "cancel", input: ARGS, success: false, result: "not pending" },
    ],
    "OpenAI's chat": CHAT,
    "a conversation on one line": [{ messages: CHAT }],
    "OpenAI's completions": [{ choices: [{ message: CHAT[1] }] }, ...CHAT.slice(2)],
    "OpenAI's responses": [
      { type: "reasoning", summary: [] },
      { type: "function_call", id: "x", call_id: "a", name: "pay", arguments: TEXT },
      { type: "function_call_output", call_id: "a", output: "paid" },
      { object: "response", output: [{ type: "function_call", call_id: "b", name: "cancel", arguments: TEXT }] },
      { type: "function_call_output", call_id: "b", output: "Error: not pending" },
    ],
    "Anthropic's messages": [
      { role: "assistant", content: [{ type: "text", text: "At once." }, uses("a", "pay"), uses("b", "cancel")] },
      {
        role: "user",
        content: [
          { type: "tool_result", tool_use_id: "a", content: [{ type: "text", text: "paid" }] },
          { type: "tool_result", tool_use_id: "b", is_error: true, content: "not pending" },
        ],
      },
    ],
  }),
)("it reads %s", (_, lines) => {
  expect(read(lines).map(({ name, arguments: args, error }) => [name, args, error])).toEqual([
    ["pay", ARGS, undefined],
    ["cancel", ARGS, expect.stringContaining("not pending")],
  ]);
});

test("a call whose result was not kept counts as made, and each conversation is an episode", () => {
  const calls = read([{ messages: [CHAT[1], CHAT[1]] }, { messages: CHAT }]);
  expect(calls.map(({ isAnswered }) => isAnswered)).toEqual([false, false, false, false, true, true]);
  expect(new Set(calls.map(({ episode }) => episode)).size).toBe(2);
});

test("a plan may have a planner's numbers and comments", () => {
  const calls = read(["; found", "0.000: (MOVE a b) [1.0]", "step 1: (rest)  ; done"]);
  expect(calls.map(({ name, arguments: args, line }) => [name, args, line])).toEqual([
    ["MOVE", ["a", "b"], 2],
    ["rest", [], 3],
  ]);
});

test.each([
  ['{"name": "pay", }', /^log:2:17: this is not one whole JSON value/],
  ["{", /^log:2:\d: this is not one whole JSON value/],
  ['{"order": "o7"}', /^log:2:1: expected a step/],
  ['{"name": 7}', /^log:2:1: the name of a call must be text/],
  ['{"name": "pay", "arguments": "o7"}', /^log:2:1: the arguments of pay must be/],
  ["(move a (b))", /^log:2:1: expected a step/],
])("%s is an error with its place", (line, message) => {
  expect(() => read(["(rest)", line])).toThrow(message);
});

test("different values stay different objects, whatever their characters", () => {
  const names = ["a b", "a-b", "a/b", "7", "7.5", "-7", "ü", "ö", "", "(x) ; y", "?x"].map(pddlName);
  expect(new Set(names).size).toBe(names.length);
  expect(pddlName(" u\u0308 ")).toBe(pddlName("ü"));
  for (const name of names) expect(name).toMatch(/^[a-z][\w-]*$/);
});

test("arguments go by their names, and a short list counts item by item", () => {
  const action = { name: "lock", parameters: [{ name: "?door" }, { name: "?tight" }, { name: "?note" }] };
  const steps = stepsOfCall({ name: "lock", arguments: { tight: true, door: ["front", "back"] } }, action);
  expect(steps.map(({ text }) => text)).toEqual(["(lock front true none)", "(lock back true none)"]);
});
