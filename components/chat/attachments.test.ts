import { expect, test } from "vitest";
import { addFiles } from "./attachments.ts";

test("files of one name are all kept, and one too large is refused by name", async () => {
  const added = [new File(["b"], "a.txt"), new File(["c"], "a.txt"), new File(["too long"], "big.pdf")];
  const { files, refusal } = addFiles([new File(["a"], "a.txt")], added, 4);
  expect(files.map(({ name }) => name)).toEqual(["a.txt", "a (2).txt", "a (3).txt"]);
  expect(await Promise.all(files.map((file) => file.text()))).toEqual(["a", "b", "c"]);
  expect(refusal).toMatch(/4 B at most: big\.pdf$/);
});
