import { all, create, type FactoryFunctionMap, type MathNode } from "mathjs";

const math = create(all as FactoryFunctionMap, { number: "BigNumber", precision: 64 });
const MAX_RESULT_LENGTH = 10_000;

/** None of these builds a value much larger than its arguments, changes the library, or evaluates text. */
const FUNCTIONS = new Set(
  `abs ceil floor fix round sign mod gcd lcm sqrt cbrt nthRoot square cube pow exp log log2 log10 hypot
  sin cos tan asin acos atan atan2 sinh cosh tanh factorial gamma combinations permutations isPrime
  sum prod min max mean median mode std variance quantileSeq corr cumsum count sort
  det inv transpose dot cross norm re im`.split(/\s+/),
);
const SYNTAX = new Set(
  "Constant Symbol Operator Parenthesis Function Array Conditional Relational".split(" ").map((name) => `${name}Node`),
);

/** Decimal arithmetic, so 0.1 + 0.2 is 0.3. A result that a JSON number cannot hold is text. */
export function evaluateExpression(expression: string): number | boolean | string {
  try {
    const tree = math.parse(respell(expression));
    tree.traverse(checkNode);
    return present(tree.evaluate());
  } catch (error) {
    throw new Error(`invalid_expression: ${(error as Error).message}`);
  }
}

function respell(expression: string): string {
  return expression
    .replace(/\*\*/g, "^")
    .replace(/[×·]/g, "*")
    .replace(/÷/g, "/")
    .replace(/−/g, "-")
    .replace(/\bmin\b(?!\s*\()/g, "minute")
    .replace(/\bsec\b(?!\s*\()/g, "second");
}

function checkNode(node: MathNode): void {
  if (!SYNTAX.has(node.type)) throw new Error("Give one expression, with no assignments, ranges or indexes.");
  if (math.isFunctionNode(node) && !FUNCTIONS.has(node.fn.name)) {
    throw new Error(`There is no function ${node.fn.name}. The functions are: ${[...FUNCTIONS].join(", ")}.`);
  }
  if (math.isSymbolNode(node) && !FUNCTIONS.has(node.name) && typeof Reflect.get(math, node.name) === "function") {
    throw new Error(`Undefined symbol ${node.name}`);
  }
}

function present(value: unknown): number | boolean | string {
  if (typeof value === "boolean") return value;
  if (typeof value === "function" || value === undefined) throw new Error("The expression has no value.");
  if (typeof value === "number" || math.isBigNumber(value)) {
    const exact = math.bignumber(value);
    if (!exact.isFinite()) throw new Error("The result is not a finite number. Is there a division by zero?");
    const near = exact.toNumber();
    if (Math.abs(near) <= Number.MAX_SAFE_INTEGER && (near !== 0 || exact.isZero())) return near || 0;
    return math.format(exact, { upperExp: 64 });
  }
  const text = math.format(value, { precision: 15, upperExp: 15, lowerExp: -9 });
  if (text.length > MAX_RESULT_LENGTH) throw new Error(`The result is longer than ${MAX_RESULT_LENGTH} characters.`);
  return text;
}
