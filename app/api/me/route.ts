import { guardedRoute } from "@/lib/access/guard.ts";

export const GET = guardedRoute(({ user }) => user);
