import type { z } from "zod";

/** A schema stands for JSON, and a string for the media type of anything else. */
export type Content = z.ZodType | string;

export type Operation = {
  /** The method and the path under /api, with parameters in braces. */
  route: `${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /${string}`;
  id: string;
  summary: string;
  /** Any signed-in user unless set. */
  access?: "public" | "owner";
  query?: Record<string, z.ZodType>;
  headers?: Record<string, z.ZodType>;
  body?: Content;
  status?: 201;
  answer: Content;
};
