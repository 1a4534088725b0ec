import { parentPort } from "node:worker_threads";
import { JOBS, type JobRequest } from "./jobs.ts";

export default async function runJob({ id, name, input }: JobRequest): Promise<unknown> {
  try {
    const job = await JOBS[name]();
    // The time limit starts here, so that neither a queue nor a cold start counts against the job.
    parentPort?.postMessage({ started: id });
    return await job(input as never);
  } catch (error) {
    // Only a plain Error keeps its message on the way to the main thread.
    throw new Error((error as Error).message);
  }
}
