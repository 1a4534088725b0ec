import { config } from "zod";

// Zod tries `eval` to see whether it may compile schemas, which the page's policy blocks and reports.
config({ jitless: true });
