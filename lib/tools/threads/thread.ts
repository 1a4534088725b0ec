import { parentPort } from "node:worker_threads";
import { JOBS, type JobRequest } from "./jobs.ts";

export default async function runJob({ id, name, input }: JobRequest): Promise<unknown> {
  const job = await JOBS[name]();
  // The time limit starts here, so that neither a queue nor a cold start counts against the job.
  parentPort?.postMessage({ started: id });
  return job(input as never);
}
