import { z } from "zod";
import { firstWords } from "../board/board.ts";
import { NOT_READ } from "./plans.ts";
import { type Reply, type Result, readJson, type Scene } from "./scene.ts";
import { keySentences, subjectOf, tableOf, termsOf } from "./words.ts";

const MAX_PAGES = 20;
const pageSchema = z.object({
  path: z.string().optional(),
  url: z.string().optional(),
  pages: z.number().optional(),
  text: z.string().optional(),
});
const answerSchema = z.object({ answer: z.string() });

/** Does a task, or answers a post, with no one to hand it to. Only documents give the rules anything real to say. */
export function work(scene: Scene): Reply {
  const { request, results, answers } = scene;
  const opened = results.length === 1 ? readJson(pageSchema, results[0]?.output ?? "") : undefined;
  if (opened?.path ?? opened?.url) return readDocument(scene, opened ?? {});
  if (results.length > 0) return writeUp(scene);
  if (request.startsWith("Rank: ")) return { text: rank(request.slice(6)) };

  const [topic = ""] = request.split("\n", 1);
  const answer = answers.flatMap(({ text }) => readJson(answerSchema, text)?.answer ?? []).at(-1);
  if (scene.has("parkOnQuestion") && /\bask me\b/i.test(request) && answer === undefined) {
    return { calls: [{ name: "parkOnQuestion", input: { question: `What matters most to you about "${topic}"?` } }] };
  }
  const terms = [...new Set(request.match(/\p{L}{5,}/gu))].filter((word) => termsOf(word).length > 0).slice(0, 5);
  const lines = [
    `**${firstWords(topic, 120)}**`,
    `A real model would work on this here${terms.length > 0 ? `, starting from: ${terms.join(", ")}` : ""}.`,
    answer !== undefined && `Your answer would guide it: ${answer}`,
  ];
  return { text: lines.filter(Boolean).join("\n\n") };
}

function readDocument({ answers, request, has }: Scene, first: z.infer<typeof pageSchema>): Reply {
  const { path, url, pages = 1 } = first;
  const tool = path ? "readFile" : "fetch";
  const read = Math.min(pages, MAX_PAGES);
  if (read > 1 && answers.length === 0 && has(tool)) {
    return {
      calls: Array.from({ length: read - 1 }, (_, index) => ({ name: tool, input: { path, url, page: index + 2 } })),
    };
  }
  const text = [first, ...answers.map((answer) => readJson(pageSchema, answer.text))]
    .map((page) => page?.text ?? "")
    .join("\n");
  const sentences = keySentences(text, request.split("\n\nFor: ")[1] ?? "", 5);
  const size = `${(text.match(/\S+/g)?.length ?? 0).toLocaleString("en-US")} words${read < pages ? ` in the first ${read} of ${pages} pages` : ""}`;
  const body =
    sentences.length > 0
      ? sentences.map((sentence) => `- ${sentence}`).join("\n")
      : "- It holds no text that the demo can read.";
  return { text: `**${path ?? url}** (${size})\n\n${body}` };
}

function writeUp({ request, results, answers, has }: Scene): Reply {
  const [only] = results;
  if (results.length === 1 && only?.output.startsWith("### ")) {
    return { text: `${only.output}\n\nA real model would check each claim above against its source.` };
  }
  const [wanted = "", unread] = request.split(NOT_READ);
  const subject = subjectOf(wanted.replace(/^[^:\n]{1,40}: /, ""));
  const rows = results.map(summaryRow);
  const fromDocuments = results.some(({ goal }) => goal.startsWith("Read "));
  const table = tableOf(fromDocuments ? ["Document", "Key sentence"] : ["Part", "What came back"], rows);
  if (!fromDocuments || !has("writeFile")) return { text: `### ${subject}\n\n${table}` };
  const saved = answers.find(({ name }) => name === "writeFile");
  if (saved)
    return {
      text: `${saved.isError ? `Could not save the report: ${saved.text}` : "Saved **report.md**."}\n\n${table}`,
    };
  const method = "The demo model chose these sentences from the documents by counting words. It wrote none of its own.";
  const content = [`# ${subject}`, method, table, "## By document", ...results.map(({ output }) => output)].join(
    "\n\n",
  );
  return {
    calls: [
      { name: "writeFile", input: { path: "report.md", content: `${content}${unread ? NOT_READ + unread : ""}\n` } },
    ],
  };
}

function summaryRow({ goal, output }: Result): string[] {
  const [, second] = output.split(/\n+/);
  const said = second ?? output;
  return [firstWords(goal.replace(/^Read /, ""), 70), firstWords(said.replace(/^- /, ""), 220)];
}

function rank(item: string): string {
  const now = /\b(lost|loss|leak|security|breach|down|outage|crash\w*|charged|payment|cannot log|today)\b/i.exec(item);
  const soon = /\b(slow|block\w*|fail\w*|error|broken|cannot|can't|wrong)\b/i.exec(item);
  const hit = now ?? soon;
  return `${now ? "Now" : soon ? "Soon" : "Later"}: ${hit ? `it mentions "${hit[0]}"` : "no word in it suggests harm"}.`;
}
