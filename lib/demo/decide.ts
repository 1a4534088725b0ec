import { z } from "zod";
import { firstWords } from "../board/board.ts";
import { DEMO_FOOTER } from "../journal/reply.ts";
import { asText } from "../journal/wire.ts";
import { delegatePlan, fanOutPlan, filings, linksIn, reportWithout, skillPlan } from "./plans.ts";
import { type Reply, type Report, readJson, reportSchema, type Scene } from "./scene.ts";
import { closest, keySentences, tableOf, termsOf } from "./words.ts";
import { work } from "./work.ts";

const RUN = { name: "runBoard", input: {} };
const GREETING = `Hello! Give me a job and watch it become a graph of tasks. Try "Compare Postgres, SQLite and DuckDB", \
or attach a few documents and ask for a report.`;

/** The demo's next reply. One that ends a turn before a person says what it is, and how to get a real model. */
export function decide(scene: Scene): Reply {
  const { system, request } = scene;
  if (system.startsWith("You route a message")) {
    return {
      text: closest(request, scene.listed("Teammates:"), (mate) => `${mate.name} ${mate.description}`)?.name ?? "none",
    };
  }
  if (system.startsWith("Summarise the transcript")) return { text: keySentences(scene.asked, "", 12).join("\n") };
  const reply = act(scene);
  return scene.isTask || reply.calls ? reply : { text: `${reply.text}\n\n${DEMO_FOOTER}` };
}

function act(scene: Scene): Reply {
  const { request, answers, notices, has } = scene;
  const filed = answers.filter(({ name }) => name === "addTask");
  const refusal = filed.find(({ isError }) => isError);
  const report = [...answers.filter(({ name }) => name === "runBoard").map(({ text }) => text), ...notices]
    .flatMap((text) => readJson(reportSchema, text.slice(text.indexOf('{"status"'))) ?? [])
    .at(-1);
  const mend = report?.status === "blocked" && has("runBoard") && reportWithout(scene, report.tasks);
  if (mend) return { text: "Not every document could be opened. I'll report on the others.", calls: [...mend, RUN] };
  if (report) return concludeBoard(report, answers.filter(({ name }) => name === "runBoard").length);
  if (notices.length > 0) return { text: relay(notices.at(-1) ?? "") };
  if (refusal) return { text: `A task was refused: ${refusal.text}` };
  if (filed.length > 0) return { text: `I filed ${count(filed.length)}. The board shows each as it runs.` };
  if (answers.some(({ name }) => name === "calculate"))
    return { text: `${request} → ${sum(answers.at(-1)?.text ?? "")}` };

  const idle = !scene.isTask && scene.files.length === 0 && linksIn(request).length === 0;
  const expression = /\(*\d[\d\s.()]*(?:[-+*/^][\s(]*\d[\d\s.()]*)+/.exec(request)?.[0];
  if (idle && expression && termsOf(request).length < 3 && has("calculate"))
    return { calls: [{ name: "calculate", input: { expression } }] };
  if (idle && /^(hi|hello|hey|thanks|thank you|ok|okay|help)\b.{0,12}$/i.test(request)) return { text: GREETING };

  const delegates = scene.listed("## Your delegates");
  if (delegates.length > 0 && scene.results.length === 0) return { calls: filings(delegatePlan(scene, delegates)) };
  if (has("handOff")) {
    const takers = scene.listed("## Handing off");
    const worker = (closest(request, takers, ({ description }) => description) ?? takers[0])?.name;
    return { calls: [{ name: "handOff", input: { worker, message: request } }] };
  }
  const skill = skillFor(scene);
  if (skill) return { calls: [{ name: "loadSkill", input: { name: skill } }] };
  const team = scene.listed("\nAgents:");
  if (!has("runBoard"))
    return has("addTask") && team.length > 0 ? { calls: filings(fanOutPlan(scene, team)) } : work(scene);
  const plan = skillPlan(scene, team);
  return { text: `I'll put ${count(plan.length)} on the board and run it.`, calls: [...filings(plan), RUN] };
}

function skillFor({ request, files, system, answers, listed }: Scene): string | undefined {
  const wanted =
    files.length + linksIn(request).length > 0 ? "report" : /\b(compare|versus|vs)\b/i.test(request) ? "compare" : "";
  const loadable = listed("## Skills\n").some(({ name }) => name === wanted) && answers.length === 0;
  return loadable && !system.includes(`## Active skill: ${wanted}\n`) ? wanted : undefined;
}

function concludeBoard({ status, comment, tasks }: Report, runs: number): Reply {
  if (status === "running") return { text: "Noted. The board is still running, and I'll report when it settles." };
  if (status === "rejected") {
    const goal = `Take this into account: ${comment}`;
    return {
      text: "I'll add a task for that.",
      calls: [...filings([{ id: `change${runs}`, title: comment ?? goal, goal }]), RUN],
    };
  }
  const done = tasks.filter((task) => task.status === "completed" && !task.goal.startsWith("Open "));
  const rest = tasks.filter((task) => task.status !== "completed" && task.status !== "cancelled");
  const ranked = done.filter(({ goal }) => goal.startsWith("Rank: "));
  const order = (text: unknown): number => ["Now", "Soo", "Lat"].indexOf(asText(text).slice(0, 3));
  const answer =
    ranked.length > 0
      ? tableOf(
          ["Item", "Rank"],
          ranked
            .sort((a, b) => order(a.output) - order(b.output))
            .map((task) => [task.goal.slice(6), asText(task.output)]),
        )
      : asText(
          (
            done.findLast(({ output }) => asText(output).includes("| --- |")) ??
            done.findLast(({ output }) => typeof output === "string")
          )?.output,
        );
  const problems = rest.map(
    (task) => `- ${firstWords(task.goal, 80)}: ${task.error?.replace(/^\w+_\w+: /, "") ?? "could not run"}`,
  );
  return {
    text: [answer, problems.length > 0 && `Not finished:\n${problems.join("\n")}`].filter(Boolean).join("\n\n"),
  };
}

const splitSchema = z.object({ summary: z.string() });

function relay(notice: string): string {
  const [headline = ""] = notice.replace("[Notice from your board] ", "").split("\n", 1);
  const output = /\nOutput:\n([\s\S]*)\n\nNo task is still open\./.exec(notice)?.[1];
  if (output !== undefined) return readJson(splitSchema, output)?.summary ?? output;
  return headline.includes("has a question") ? `${headline} You can answer it here.` : headline;
}

function sum(result: string): string {
  return asText(readJson(z.object({ result: z.unknown() }), result)?.result ?? result);
}

function count(tasks: number): string {
  return tasks === 1 ? "one task" : `${tasks} tasks`;
}
