import { z } from "zod";

export const MIN_PASSWORD_LENGTH = 10;
const MAX_PASSWORD_LENGTH = 128;

const token = z.string().trim().max(1000);
const email = z.string().trim().toLowerCase().max(254).pipe(z.email("must be an email address"));
const password = z.string().max(MAX_PASSWORD_LENGTH, `must be at most ${MAX_PASSWORD_LENGTH} characters`);
const name = z
  .string()
  .trim()
  .min(1, "must not be empty")
  .max(100)
  .regex(/^\P{Cc}*$/u, "must not hold control characters");

export const signInSchema = z.union(
  [z.object({ email, password }), z.object({ token })],
  "needs an email and a password, or the owner's token",
);
export const inviteSchema = z.object({ email: email.optional() });
export const acceptInvitationSchema = z.object({
  token,
  name,
  email,
  password: password.min(MIN_PASSWORD_LENGTH, `must be at least ${MIN_PASSWORD_LENGTH} characters`),
});
export const monthlyCapSchema = z.object({ monthlyCap: z.number().nonnegative().nullable() });
export const newTokenSchema = z.object({ name });
