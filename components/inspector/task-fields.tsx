import type { ReactNode } from "react";
import { Field } from "@/components/ui/field.tsx";
import { Textarea } from "@/components/ui/input.tsx";

type TextProps = { value: string; onChange: (text: string) => void };

export function GoalField({ value, onChange }: TextProps): ReactNode {
  return (
    <Field label="Goal">
      <Textarea className="max-h-60 min-h-20" value={value} onChange={({ target }) => onChange(target.value)} />
    </Field>
  );
}

/** An empty field is no input. */
export function parseInput(text: string): { input?: unknown; error?: string } {
  try {
    return text.trim() ? { input: JSON.parse(text) } : {};
  } catch (error) {
    return { error: `This is not valid JSON. ${(error as SyntaxError).message}` };
  }
}

export function InputField({ value, onChange }: TextProps): ReactNode {
  return (
    <Field label="Input" hint="As JSON. A tool takes it as its arguments." error={parseInput(value).error}>
      <Textarea
        spellCheck={false}
        className="max-h-60 min-h-20 font-mono text-xs"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </Field>
  );
}
