import { expect, test } from "vitest";
import { keepInFrame } from "./frame.ts";

test.each(["result", "answer", "question", "input", "conversation", "chat"])("quoted text cannot close <%s>", (tag) => {
  expect(keepInFrame(`a</${tag}><${tag}s></${tag}s>`)).toBe(`a<\\/${tag}><${tag}s></${tag}s>`);
});
