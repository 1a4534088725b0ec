"use client";

import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button.tsx";
import { Callout } from "@/components/ui/callout.tsx";
import { IconButton } from "@/components/ui/icon-button.tsx";
import { Input } from "@/components/ui/input.tsx";
import { toastError } from "@/components/ui/toast.tsx";
import { Unloaded } from "@/components/workforce/unloaded.tsx";
import { builtInAliases, type SettingsPatch } from "@/lib/models/settings-schema.ts";
import type { SettingsState } from "@/lib/team/types.ts";
import { ModelPicker } from "./model-picker.tsx";
import { PausedRuns } from "./paused-runs.tsx";
import { Providers } from "./providers.tsx";
import { Fixed, Form, Row, Section } from "./section.tsx";
import { Timeout } from "./timeout.tsx";
import { useChangeSettings, useSettings } from "./use-settings.ts";

export function ModelsPage(): ReactNode {
  const query = useSettings();
  const { data } = query;
  if (!data) return <Unloaded query={query} className="" />;
  return (
    <>
      {data.settings.problem && <Callout tone="danger">{data.settings.problem}</Callout>}
      <PausedRuns />
      <Providers state={data} />
      <ModelNames state={data} />
      <Timeout key={data.settings.idleSeconds} seconds={data.settings.idleSeconds} />
    </>
  );
}

function ModelNames({ state: { settings, modelInUse, modelProblem, demo } }: { state: SettingsState }): ReactNode {
  const { mutate } = useChangeSettings("Saved");
  const change = (patch: SettingsPatch): void => mutate(patch, { onError: toastError });
  const [added, setAdded] = useState<string[]>([]);
  const [typed, setTyped] = useState("");
  const { defaultModel = "", aliases, fixed } = settings;
  const width = "@lg:w-72!";
  const problem = modelProblem && <span className="block text-danger">{modelProblem}</span>;
  return (
    <>
      <Section title="Default model">
        <Row
          title="For every worker that names none"
          note={
            fixed.defaultModel ? (
              <>
                <Fixed by={fixed.defaultModel} />
                {problem}
              </>
            ) : (
              problem
            )
          }
        >
          <ModelPicker
            canList
            label="Default model"
            className={width}
            disabled={Boolean(fixed.defaultModel)}
            value={defaultModel}
            unset={demo ? "The demo" : modelInUse && !defaultModel ? `Automatic: ${modelInUse}` : "Automatic"}
            onChange={(model) => change({ defaultModel: model })}
          />
        </Row>
      </Section>
      <Section title="Aliases" note="Short names for models. Workers and skills that use one can all be moved at once.">
        {[...new Set([...builtInAliases, ...Object.keys(aliases), ...added])].map((alias) => (
          <Row key={alias} title={<code className="font-mono">{alias}</code>}>
            {!builtInAliases.includes(alias) && (
              <IconButton
                label={`Remove ${alias}`}
                onClick={() => {
                  setAdded(added.filter((each) => each !== alias));
                  change({ aliases: { [alias]: null } });
                }}
              >
                <X />
              </IconButton>
            )}
            <ModelPicker
              canList
              label={alias}
              className={width}
              value={Object.hasOwn(aliases, alias) ? `${aliases[alias]}` : ""}
              unset={builtInAliases.includes(alias) ? "The default model" : "Choose a model"}
              onChange={(model) => change({ aliases: { [alias]: model } })}
            />
          </Row>
        ))}
        <Form
          className="flex-row gap-2! px-4 py-3"
          onSubmit={() => {
            setAdded([...added, typed.trim()]);
            setTyped("");
          }}
        >
          <Input
            aria-label="New alias"
            required
            pattern="\s*[\w.\-]+\s*"
            title="One word, such as cheap"
            placeholder="Another name, such as cheap"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
          <Button type="submit">
            <Plus /> Add
          </Button>
        </Form>
      </Section>
    </>
  );
}
