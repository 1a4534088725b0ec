import fc from "fast-check";
import { expect, test } from "vitest";
import { checkFilePath, mediaTypeOf } from "./file-path.ts";

test.each([
  "../a",
  "a/../../b",
  "a\\..\\b",
  "a/ .. /b",
  "/a",
  "./C:/a",
  "C:\\a",
  "~/a",
  "",
  "./",
  "a\0b",
  "a\nb",
  "a".repeat(256),
])("refuses the path %j", (path) =>
  expect(checkFilePath(path)).toEqual({ ok: false, error: expect.stringMatching(/^invalid_path: /) }),
);

test("gives one spelling for each path", () => {
  expect(checkFilePath(" ./notes\\\\Zu\u0308rich..md ")).toEqual({ ok: true, path: "notes/Zürich..md" });
});

test("an accepted path is accepted again unchanged", () => {
  const pieces = fc.array(fc.constantFrom("a", ".", "..", "/", "\\", " ", "~", "c:"), { maxLength: 8 });
  fc.assert(
    fc.property(pieces, (parts) => {
      const checked = checkFilePath(parts.join(""));
      if (checked.ok) expect(checkFilePath(checked.path)).toEqual(checked);
    }),
    { seed: 3, numRuns: 3000 },
  );
});

test("the media type follows the extension, and is plain text when that is unknown", () => {
  expect(["A.PDF", "a.svg", "pdf", "a.constructor"].map(mediaTypeOf)).toEqual([
    "application/pdf",
    "text/plain",
    "text/plain",
    "text/plain",
  ]);
});
