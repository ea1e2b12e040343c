import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type { Notice } from "../../text/errors.js";
import { TextField } from "../shell/controls.js";
import { Message } from "../shell/parts.js";
import type { NetSetup, Outcome } from "./setup.js";
import type { NetControls } from "./use-net.js";

interface Draft {
  name: string;
  condition: string;
  /** The outcome that it is to take the place of. */
  replaces?: Outcome;
  fault?: Notice;
}

const BLANK: Draft = { name: "", condition: "" };

interface Props extends Pick<NetControls, "change"> {
  setup: NetSetup;
  /** To suggest in a condition. */
  terms: readonly string[];
}

export function OutcomesForm({ setup: { outcomes, target }, terms, change }: Props): JSX.Element {
  const [draft, setDraft] = useState(BLANK);
  const form = useRef<HTMLFormElement>(null);
  const [placesId, helpId] = [useId(), useId()];
  const propose = (next: readonly Outcome[]): Promise<Notice | undefined> =>
    change({ outcomes: next, target: next.some(([name]) => name === target) ? target : undefined });
  const isEditing = draft.replaces !== undefined && outcomes.includes(draft.replaces);

  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    const outcome: Outcome = [draft.name.trim(), draft.condition.trim()];
    const missing = outcome[0] === "" ? "Give the outcome a name." : outcome[1] === "" ? "Give its condition." : "";
    const next = isEditing
      ? outcomes.map((other) => (other === draft.replaces ? outcome : other))
      : [...outcomes, outcome];
    const fault = missing ? { code: "usage", message: missing } : await propose(next);
    setDraft((now) => (fault ? { ...now, fault } : now === draft ? BLANK : now));
  };
  const edit = (outcome: Outcome): void => {
    setDraft({ name: outcome[0], condition: outcome[1], replaces: outcome });
    form.current?.querySelector<HTMLElement>("[name=condition]")?.focus();
  };
  const remove = (outcome: Outcome): void => {
    // What was removed stays in an empty form, so that Add brings it back.
    if (draft.name + draft.condition === "") setDraft({ name: outcome[0], condition: outcome[1] });
    form.current?.querySelector("button")?.focus();
    void propose(outcomes.filter((other) => other !== outcome));
  };

  return (
    <>
      <ul class="entries" aria-label="Named outcomes">
        {outcomes.map((outcome, index) => (
          <li key={index}>
            <span>
              <b>{outcome[0]}</b> <span class="muted">when</span> <code>{outcome[1]}</code>
            </span>
            <button type="button" aria-label={`Edit ${outcome[0]}`} onClick={() => edit(outcome)}>
              Edit
            </button>
            <button type="button" aria-label={`Remove ${outcome[0]}`} onClick={() => remove(outcome)}>
              Remove
            </button>
          </li>
        ))}
      </ul>
      <form ref={form} class="entry-fields" onSubmit={submit}>
        <TextField label="Outcome" value={draft.name} onType={(name) => setDraft({ ...draft, name })} />
        <TextField
          label="Condition"
          name="condition"
          list={placesId}
          aria-describedby={helpId}
          value={draft.condition}
          onType={(condition) => setDraft({ ...draft, condition })}
        />
        <button type="submit">{isEditing ? "Change" : "Add"}</button>
        <datalist id={placesId}>
          {terms.map((term) => (
            <option key={term} value={term} />
          ))}
        </datalist>
      </form>
      <Message of={draft.fault} isFault isReply />
      <p id={helpId} class="muted">
        The game ends as soon as a condition holds: <code>PLACE</code> (not empty), <code>PLACE&gt;=2</code> or{" "}
        <code>PLACE has TOKEN</code>, joined by <code>and</code>, <code>or</code>, <code>not</code>.
      </p>
    </>
  );
}
