import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button.tsx";
import { Field } from "@/components/ui/field.tsx";
import { Input } from "@/components/ui/input.tsx";
import { Form, Section } from "./section.tsx";
import { useChangeSettings } from "./use-settings.ts";

export function Timeout({ seconds }: { seconds?: number }): ReactNode {
  const change = useChangeSettings("Timeout saved");
  const saved = `${seconds ?? ""}`;
  const [typed, setTyped] = useState(saved);
  return (
    <Section title="Timeout" note="A call that goes silent is tried again. Allow longer for a slow local model.">
      <Form error={change.error} onSubmit={() => change.mutate({ idleSeconds: Number(typed) || null })}>
        <Field label="Seconds of silence" hint="A model that is loading or reasoning gets three times as long.">
          <div className="flex gap-2">
            <Input
              type="number"
              min={1}
              placeholder="120"
              className="w-32!"
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
            <Button type="submit" disabled={typed === saved} busy={change.isPending}>
              Save
            </Button>
          </div>
        </Field>
      </Form>
    </Section>
  );
}
