/** The work that runs off the main thread. A thread loads a job's libraries when it first gets that job. */
export const JOBS = {
  calculate: async () => (await import("../code/evaluate-expression.ts")).evaluateExpression,
  runCode: async () => (await import("../code/sandbox.ts")).runInSandbox,
  extractDocument: async () => (await import("../documents/extract-document.ts")).extractDocument,
  extractRows: async () => (await import("../documents/extract-rows.ts")).extractRows,
  listFolder: async () => (await import("../folders/list-folder.ts")).listFolder,
  searchFolder: async () => (await import("../folders/search-folder.ts")).searchFolder,
};

export type JobName = keyof typeof JOBS;
export type Job<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
export type JobRequest = { id: number; name: JobName; input: unknown };
