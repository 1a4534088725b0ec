import { z } from "zod";
import { wholeNumber } from "../server/request.ts";

// The routes check requests with these, and the OpenAPI document is made from them.

export const newSessionSchema = z.object({
  worker: z.string().max(200).optional().describe("The coordinator unless set."),
  state: z.record(z.string(), z.unknown()).optional().describe("For a custom flow."),
});

export const listQuery = {
  search: z.string().max(200).optional().describe("Text to look for in titles and messages."),
  before: wholeNumber.optional().describe("The `updatedAt` of the last row of the page before."),
  beforeId: z.string().max(200).optional().describe("The `id` of that row."),
  limit: wholeNumber.pipe(z.number().min(1).max(200)).default(50).describe("50 unless set, and at most 200."),
};

export const afterQuery = { after: wholeNumber.default(0).describe("The number of the last event that you have.") };

export const resumeHeaders = { "Last-Event-ID": wholeNumber.optional().describe("Wins over `after`.") };

export const exportQuery = { format: z.enum(["markdown", "json"]).default("markdown") };

export const fileQuery = {
  version: wholeNumber.optional().describe("The newest unless set."),
  as: z.literal("text").optional().describe("Answers `{ text }`, as a worker reads the file."),
};
