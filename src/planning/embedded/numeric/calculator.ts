import type { GroundExpression } from "../../../logic/grounding/task.js";
import { denoised } from "../../../pddl/expressions.js";
import { obtain } from "../../../support/collections.js";

const OPCODES = { "+": 0, "-": 1, "*": 2, "/": 3 } as const;
/** An instruction is an opcode, two registers to read and one to write. */
const INSTRUCTION_SIZE = 4;

/** Works out many expressions in one pass, and what they share only once. The first registers are the variables. */
export class Calculator {
  readonly registers: Float64Array;
  /** The register of each expression. */
  readonly results: Int32Array;
  readonly #code: Int32Array;
  readonly #variableWords: Int32Array;

  constructor(variables: number, expressions: readonly GroundExpression[]) {
    const contents: number[] = new Array(variables).fill(0);
    const code: number[] = [];
    const known = new Map<string | number, number>();
    const constant = (value: number): number => obtain(known, value, () => contents.push(value) - 1);
    const emit = (opcode: number, a: number, b: number): number =>
      obtain(known, `${opcode} ${a} ${b}`, () => {
        code.push(opcode, a, b, contents.length);
        return contents.push(0) - 1;
      });
    const compile = (expression: GroundExpression): number => {
      if (typeof expression === "number") return constant(expression);
      if (expression.kind === "variable") return expression.index;
      const parts = expression.parts.map(compile);
      if (expression.kind === "-" && parts.length === 1) parts.unshift(constant(0));
      return parts.reduce((a, b) => emit(OPCODES[expression.kind], a, b));
    };
    this.results = Int32Array.from(expressions, compile);
    this.registers = Float64Array.from(contents);
    this.#code = Int32Array.from(code);
    this.#variableWords = new Int32Array(this.registers.buffer, 0, 2 * variables);
  }

  /** Takes the variables from a state, in which they begin at the word `from`. */
  run(state: Int32Array, from: number): void {
    const { registers } = this;
    const code = this.#code;
    const words = this.#variableWords;
    for (let i = 0; i < words.length; i++) words[i] = state[from + i];
    for (let i = 0; i < code.length; i += INSTRUCTION_SIZE) {
      const opcode = code[i];
      const a = registers[code[i + 1]];
      const b = registers[code[i + 2]];
      let result: number;
      if (opcode === OPCODES["-"]) result = a - b;
      else if (opcode === OPCODES["+"]) result = a + b;
      else if (opcode === OPCODES["*"]) result = a * b;
      else result = a / b;
      const isSum = opcode <= OPCODES["-"];
      registers[code[i + 3]] = denoised(result, isSum ? Math.abs(a) + Math.abs(b) : Math.abs(result));
    }
  }
}
