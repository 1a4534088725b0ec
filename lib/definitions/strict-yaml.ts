import { Composer, CST, type Document, Lexer, LineCounter, Parser } from "yaml";
import { MAX_ALIASES, MAX_NESTING } from "./limits.ts";
import { tooDeep } from "./outline.ts";
import { Refusal } from "./refusal.ts";

type Parsed = { value: unknown } | { error: string; line: number };

function tooManyAliases(line: number): Refusal {
  const message = `The frontmatter's aliases expand more than ${MAX_ALIASES} times.`;
  return new Refusal("invalid_definition", message, "Write the values out instead of using *aliases.", line);
}

/** Stops at the first token past a limit, before the recursive stages of parsing see any of it. */
function* tokensOf(text: string, lines: LineCounter, firstLine: number): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  const here = (): number => firstLine + lines.lineStarts.length - 1;
  let aliases = 0;
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_NESTING + 2) throw tooDeep(here());
    if (CST.tokenType(lexeme) === "alias" && ++aliases > MAX_ALIASES) throw tooManyAliases(here());
  }
  yield* parser.end();
}

function contentOf(document: Document, line: number): Parsed {
  try {
    return { value: document.toJS({ maxAliasCount: MAX_ALIASES }) };
  } catch (error) {
    const { message } = error as Error;
    if (message.startsWith("Excessive alias count")) throw tooManyAliases(line);
    return { error: message, line };
  }
}

/** Every scalar but null stays a string, so `1.10` and `no` reach the key's own reader as they were typed. */
export function parseYaml(text: string, firstLine: number): Parsed {
  const lines = new LineCounter();
  const composer = new Composer({
    schema: "failsafe",
    customTags: ["null"],
    merge: true,
    uniqueKeys: false,
    logLevel: "silent",
  });
  const [document] = composer.compose(tokensOf(text, lines, firstLine), true, text.length);
  const [error] = document?.errors ?? [];
  if (error) return { error: error.message, line: firstLine + lines.linePos(error.pos[0]).line - 1 };
  return document ? contentOf(document, firstLine) : { value: undefined };
}
