import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { parameterOf } from "../../api/names.js";
import type { Notice } from "../../text/errors.js";
import { TextField } from "../shell/controls.js";
import { Message, Working } from "../shell/parts.js";
import type { JobState } from "../worker/use-job.js";
import type { NetDescription } from "./jobs/describe.js";
import type { NetSetup } from "./setup.js";

interface Props extends Pick<NetSetup, "parameters">, Pick<NetDescription, "constants"> {
  action: string;
  /** The one that goes on once the values are taken. */
  job?: JobState<"netAnswers">;
  /** Resolves to the fault if they are refused. */
  onApply(settings: Pick<NetSetup, "parameters">): Promise<Notice | undefined>;
  children?: ComponentChildren;
}

/** The `val`s of a .cpn, or a project's constants and templates. A field that is empty has the file's own value. */
export function ParametersForm({ parameters, constants, action, job, onApply, children }: Props): JSX.Element | null {
  const [isApplying, setApplying] = useState(false);
  const [typed, setTyped] = useState<ReadonlyMap<string, string>>(new Map());
  const [fault, setFault] = useState<Notice>();
  const [own, given] = [new Map(constants), new Map(Object.entries(parameters))];
  const names = [...new Set([...own.keys(), ...given.keys()])];
  if (names.length === 0) return null;

  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    const next = new Map(given);
    for (const [name, text] of typed) {
      if (text.trim() === "" || text === own.get(name)) next.delete(name);
      else next.set(name, parameterOf(text.trim()));
    }
    const isSame = JSON.stringify([...next]) === JSON.stringify([...given]);
    setApplying(true);
    const refusal = isSame && job ? undefined : await onApply({ parameters: Object.fromEntries(next) });
    setApplying(false);
    setFault(refusal);
    if (!refusal) setTyped((now) => (now === typed ? new Map() : now));
  };

  return (
    <form class="card" aria-label="Parameters" onSubmit={submit}>
      <header>
        <h2>Parameters</h2>
        {(isApplying || job?.running) && <Working progress={job?.progress} />}
      </header>
      {children}
      <div class="row anynet-parameters">
        {names.map((name) => (
          <TextField
            key={name}
            label={name}
            placeholder={own.get(name)}
            value={typed.get(name) ?? given.get(name) ?? own.get(name)}
            onType={(text) => setTyped(new Map(typed).set(name, text))}
          />
        ))}
        <button type="submit" class={typed.size > 0 ? "primary" : undefined}>
          {action}
        </button>
      </div>
      <Message of={fault} isFault isReply />
    </form>
  );
}
