import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadDomain, loadModelOfSelf, parseDraft, readJson } from "../../src/index.js";
import { BLOCK_SIZE } from "../../src/node/sizes.js";
import { readEvents } from "../../src/node/trace-reader.js";
import { chatWith, coachScript } from "../dialogue/chats.js";
import { folderWith, midca, ROOT, read } from "../helpers.js";

/** UTF-8, but for each "¤", which is the one byte that Latin-1 has for "é". */
const damaged = (text) =>
  Buffer.concat(text.split("¤").flatMap((part, i) => [Buffer.from(i ? [0xe9] : []), Buffer.from(part)]));
const sample = (name) => read(ROOT, "test/samples", name);
const fileWith = (bytes, name = "f") => join(folderWith({ [name]: bytes }), name);

const MODEL = `; Ren¤, déjà vu
(define (domain café) (:predicates (prêt) (servi))
  (:action préparer :effect (prêt)) ; caf¤ crème
  (:action servir :precondition (prêt) :effect (servi)))`;
const FILES = {
  "agent.pddl": MODEL,
  "world.pddl": MODEL,
  "problems/p.pddl": "(define (problem thé) (:domain café) ; ¤\n (:init) (:goal (servi)))",
  "domain.yaml": "# Ren¤\nversion: 1 # ¤\ndescription: | # ¤\n  un café\n  # très fort\n",
  "p.plan": "(préparer) ; ¤\n(servir)",
  "p.traj": "(:trajectory (:state) ; ¤\n (:action (préparer)) (:state (prêt)))",
};
const folderOf = (changes = {}) =>
  folderWith(Object.fromEntries(Object.entries({ ...FILES, ...changes }).map(([name, text]) => [name, damaged(text)])));

test("a stray byte in a comment changes nothing else", async () => {
  const cwd = folderOf();
  expect((await loadDomain(cwd)).description).toContain("un café\n# très fort");
  expect(midca(["validate", "agent.pddl", "problems/p.pddl", "p.plan"], { cwd }).status).toBe(0);
  expect(midca(["learn", "agent.pddl", "p.traj"], { cwd }).stdout).toContain("préparer");
});

test("repair keeps the rest of such a comment, and what it stores opens again", () => {
  const cwd = folderOf({ "agent.pddl": MODEL.replace(":precondition (prêt) ", "") });
  const args = ["repair", ".", "--memory", "m.json", "--trace", "t.jsonl", "--save-model", "out.pddl"];
  expect(midca(args, { cwd }).status).toBe(0);
  expect(read(cwd, "out.pddl")).toMatch(
    /^; Ren\uFFFD, déjà vu\n[\s\S]*; caf\uFFFD crème\n[\s\S]*:precondition.*\(prêt\)/,
  );
  expect(JSON.stringify([...readEvents(join(cwd, "t.jsonl"))])).toContain("Ren\uFFFD, déjà vu");
  expect(midca(args, { cwd }).status).toBe(0);
});

test.each([
  ["agent.pddl", MODEL.replace("servir", "s¤rvir"), "4:13"],
  ["problems/p.pddl", "(define (problem th¤) (:domain café) (:init) (:goal (servi)))", "1:20"],
  ["domain.yaml", "version: 1 # ¤\ndescription: |\n  # tr¤s fort\n", "3:7"],
  ["domain.yaml", 'version: 1\ndescription: "a # caf¤"\n', "2:22"],
  ["domain.yaml", "version: 1\n¤description: x\n", "2:1"],
])("elsewhere in %s it is an error at its place", async (name, text, place) => {
  const load = async () => (await loadDomain(folderOf({ [name]: text }))).problems([]);
  await expect(load()).rejects.toThrow(new RegExp(`${name}:${place}: .*save the file as UTF-8`));
});

test("and so it is in a trajectory", () => {
  const cwd = folderOf({ "p.traj": "(:trajectory (:state)\n (:action (pr¤parer)) (:state))" });
  expect(midca(["learn", "agent.pddl", "p.traj"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/p\.traj:2:14: .*as UTF-8/),
  });
});

test("a draft loses no name to a stray byte, and may have one in the prose around it", () => {
  const fenced = (model) => `Voil¤:\n\`\`\`\n${model}\n\`\`\``.replaceAll("¤", "\uFFFD");
  expect(parseDraft(fenced(MODEL)).domain.operators.map(({ name }) => name)).toEqual(["préparer", "servir"]);
  expect(() => parseDraft(fenced(MODEL.replace("servir", "s¤rvir")))).toThrow(/draft\.pddl:6:13: .*as UTF-8/);
});

test("JSON has no comments, so a stray byte anywhere is an error", () => {
  expect(() => readJson(fileWith(damaged('[\n"é", "¤"]')))).toThrow(/f:2:7: .*as UTF-8/);
  expect(readJson(fileWith(Buffer.from('\uFEFF["é"]', "utf16le").swap16()))).toEqual(["é"]);
  const self = fileWith(damaged(sample("self-1.json").replace("{", '{"note":"¤",')));
  expect(() => loadModelOfSelf(self)).toThrow(/f:1:10: .*as UTF-8/);
});

test("a trace tells a stray byte from a U+FFFD of its own, wherever a block ends", () => {
  const [header, second, ...rest] = sample("trace-1.jsonl").split("\n");
  for (let gap = 0; gap < 9; gap++) {
    const padding = " ".repeat(BLOCK_SIZE - gap - Buffer.byteLength(header) - '"note":"'.length);
    const traceWith = (note, line) =>
      fileWith(damaged([`${header.slice(0, -1)},${padding}"note":"${note}"}`, line, ...rest].join("\r\n")));
    expect([...readEvents(traceWith("\uFFFD", second))][0].note).toBe("\uFFFD");
    expect(() => [...readEvents(traceWith("é", second.replace("{", '{"¤":1,')))]).toThrow(/f:2:3: .*as UTF-8/);
  }
});

test("a conversation that was saved in another encoding is refused, and left as it is", async () => {
  const saying = (words) => damaged(sample("conversation-1.jsonl").replace('"text":"', `"text":"${words}`));
  const memory = fileWith(saying("caf¤ "));
  await expect(chatWith("sleep-coach", coachScript, { memory })).rejects.toThrow(/f:2:\d+: .*as UTF-8/);
  expect(readFileSync(memory)).toEqual(saying("caf¤ "));
  const { chat } = await chatWith("sleep-coach", coachScript, { memory: fileWith(saying("caf\uFFFD é")) });
  expect(chat.history[0].text).toMatch(/^caf\uFFFD é/);
});
