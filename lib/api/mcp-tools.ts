import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { failureOf, requestError } from "../access/errors.ts";
import { sessionActionSchemas } from "../journal/action-schema.ts";
import { conversationIdOf } from "../journal/lookup.ts";
import type { Caller } from "../runtime/types.ts";
import type { App } from "../server/app.ts";
import { followJob } from "./follow-job.ts";
import { type JobReport, jobReportSchema } from "./job-report.ts";

/** Under the 60 seconds after which MCP clients and proxies commonly give up. */
const MAX_WAIT_SECONDS = 50;
const PAGE_LENGTH = 40_000;

const jobId = z.string().max(200).describe("From start_job.");
const waitSeconds = z
  .number()
  .min(0)
  .max(MAX_WAIT_SECONDS)
  .default(25)
  .describe("How long to wait for the job to end or to need something. 0 answers at once.");

/**
 * No tool approves a call, reviews a plan or lifts a budget. Those checks exist to put a person between a model and
 * money or the user's files, and the caller here is a model too.
 */
export function addJobTools(server: McpServer, app: App, ownerId: string, gone: AbortSignal): void {
  const { runtime } = app;
  const callerOf = (id: string): Caller => ({ ownerId, sessionId: conversationIdOf(id) });

  function answering<Input>(work: (input: Input) => Promise<object>): (input: Input) => Promise<CallToolResult> {
    return (input) =>
      work(input).then(
        (result) => ({ content: [{ type: "text", text: JSON.stringify(result) }], structuredContent: { ...result } }),
        (error) => ({ content: [{ type: "text", text: failureOf(error, app.log).body.error }], isError: true }),
      );
  }

  async function act(sessionId: string, name: string, input?: object): Promise<void> {
    const result = await runtime.act({ ownerId, sessionId, name, input });
    if (!result.ok) throw requestError("conflict", result.error);
  }

  const follow = (id: string, seconds: number): Promise<JobReport> => followJob(app, callerOf(id), seconds, gone);

  server.registerTool(
    "list_workers",
    {
      description: "Lists the workers that can take a job. `coordinator` plans any job as tasks for a team.",
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    answering(async () => ({
      workers: (await runtime.roster(ownerId)).map(({ id, description, delegates }) => ({
        id,
        description,
        delegates,
      })),
    })),
  );

  server.registerTool(
    "start_job",
    {
      description:
        "Hands a job to a worker, and reports where it stands after a short wait. The job goes on by itself and spends " +
        "the user's model budget, so start it once and use follow_job until it ends.",
      inputSchema: {
        message: sessionActionSchemas.run.shape.message.describe(
          "The whole job, with all the context that it needs: the worker sees nothing of your conversation.",
        ),
        worker: z.string().max(200).optional().describe("An id from list_workers. The coordinator unless set."),
        jobId: jobId.optional().describe("An earlier job, to send a follow-up to its worker."),
        waitSeconds,
      },
      outputSchema: jobReportSchema,
    },
    answering(async (input) => {
      const id = input.jobId ?? (await runtime.createSession({ ownerId, worker: input.worker })).id;
      // A message is answered even during a pause, switches a plan's review off, and declines a call that waits.
      const need = (await runtime.snapshot(callerOf(id))).needs.find(({ kind }) => kind !== "question");
      if (need) {
        const code = need.kind === "pause" ? "job_paused" : `job_awaits_${need.kind}`;
        throw requestError("conflict", `${code}: only a person can continue this job, in the app.`);
      }
      // A review that a person asked for holds even if the plan is not ready yet.
      const inputs = (await runtime.transcript(callerOf(id))).filter((entry) => entry.type === "input");
      const review = inputs.findLast(({ kind }) => kind === "message")?.review;
      await act(conversationIdOf(id), "run", { message: input.message, review });
      return follow(id, input.waitSeconds);
    }),
  );

  server.registerTool(
    "follow_job",
    {
      description:
        "Waits until a job ends, comes to need something, or the time is up. Reports its status, answer, tasks and needs.",
      inputSchema: { jobId, waitSeconds },
      outputSchema: jobReportSchema,
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    answering((input) => follow(input.jobId, input.waitSeconds)),
  );

  server.registerTool(
    "answer_question",
    {
      description: "Answers a worker's question, then waits and reports as follow_job does. Do not guess an answer.",
      inputSchema: {
        questionId: z.string().max(500).describe("From the job's `needs`."),
        answer: sessionActionSchemas.answerTask.shape.answer,
        waitSeconds,
      },
      outputSchema: jobReportSchema,
    },
    answering(async ({ questionId, answer, ...input }) => {
      const [sessionId = "", ...taskId] = questionId.split("/");
      await act(sessionId, "answerTask", { taskId: taskId.join("/"), answer });
      return follow(sessionId, input.waitSeconds);
    }),
  );

  server.registerTool(
    "stop_job",
    {
      description: "Stops a job and cancels its open tasks. Finished results are kept.",
      inputSchema: { jobId },
      outputSchema: jobReportSchema,
      annotations: { idempotentHint: true, openWorldHint: false },
    },
    answering((input) => act(conversationIdOf(input.jobId), "stop").then(() => follow(input.jobId, 0))),
  );

  server.registerTool(
    "read_file",
    {
      description: `Reads a file of a job as text, ${PAGE_LENGTH} characters at a time. \`nextOffset\` is set if more follows.`,
      inputSchema: { jobId, path: z.string().max(255), offset: z.int().min(0).default(0) },
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    answering(async ({ path, offset, ...input }) => {
      const { file, bytes } = await runtime.file(callerOf(input.jobId), path);
      const text = await app.readDocument(file, bytes);
      const end = offset + PAGE_LENGTH;
      return { text: text.slice(offset, end), nextOffset: end < text.length ? end : undefined };
    }),
  );
}
