import { z } from "zod";
import { titleOf } from "../board/board.ts";
import { isFinished } from "../board/status.ts";
import { type Snapshot, snapshotSchema, taskViewSchema } from "../journal/snapshot.ts";
import type { Entry } from "../journal/state.ts";
import { answerText } from "./answer.ts";

/** The report goes into another model's context. */
const MAX_TASKS = 50;
const MAX_ERROR_LENGTH = 500;

const { status, outcome, usage } = snapshotSchema.shape;
const text = z.string();

export const jobReportSchema = z.object({
  jobId: text,
  status: status.describe("`waiting` means that nothing moves until its needs are met."),
  outcome: outcome.describe("Set once the job has ended. Only `finished` is a success."),
  next: text.describe("What to do now."),
  answer: text.optional(),
  error: text.optional(),
  needs: z.array(z.object({ kind: snapshotSchema.shape.needs.element.shape.kind, text, questionId: text.optional() })),
  tasks: z
    .array(taskViewSchema.pick({ id: true, title: true, status: true, assignee: true, whyIdle: true, error: true }))
    .describe(`The worker's own tasks, ${MAX_TASKS} at most, the unfinished and failed ones first.`),
  taskCount: z.number(),
  files: z.array(text).describe("What the team wrote. Read one with read_file."),
  usage,
  url: text.describe("Where a person sees and steers the job."),
});
export type JobReport = z.infer<typeof jobReportSchema>;

export function jobReport(snapshot: Snapshot, transcript: Entry[], origin: string): JobReport {
  const tasks = snapshot.boards.flatMap((board) => board.tasks);
  const isDone = (task: (typeof tasks)[number]): number => Number(isFinished(task.status) && task.status !== "errored");
  const last = transcript.at(-1);
  const hasAnswer = snapshot.outcome === "finished" || snapshot.outcome === "incomplete";
  return {
    jobId: snapshot.id,
    status: snapshot.status,
    outcome: snapshot.outcome,
    next: nextStep(snapshot),
    answer: hasAnswer ? answerText(transcript) : undefined,
    error: last?.type === "note" && last.tone === "error" ? last.text : undefined,
    needs: snapshot.needs.map(({ kind, text, sessionId, taskId }) => ({
      kind,
      text,
      questionId: kind === "question" ? `${sessionId}/${taskId}` : undefined,
    })),
    tasks: tasks
      .toSorted((one, other) => isDone(one) - isDone(other))
      .slice(0, MAX_TASKS)
      .map((task) => ({
        id: task.id,
        title: titleOf(task),
        status: task.status,
        assignee: task.assignee,
        whyIdle: task.whyIdle,
        error: task.error?.slice(0, MAX_ERROR_LENGTH),
      })),
    taskCount: tasks.length,
    files: snapshot.files.filter(({ source }) => source === "deliverable").map(({ path }) => path),
    usage: snapshot.usage,
    url: `${origin}/c/${snapshot.id}`,
  };
}

function nextStep({ status, outcome, needs }: Snapshot): string {
  if (needs.some(({ kind }) => kind === "question")) {
    return "A worker has a question. Call answer_question if you know the answer, and otherwise ask your user first.";
  }
  if (needs.length > 0) return "Only a person can decide this. Give your user the url, then call follow_job.";
  if (status !== "idle") return "The job is still at work. Call follow_job to wait for it.";
  if (outcome === "finished") return "The job is finished. To follow up, call start_job with this jobId.";
  return "The job did not finish. Tell your user so, or call start_job with this jobId to go on.";
}
