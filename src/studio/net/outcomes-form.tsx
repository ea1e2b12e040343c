import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Notice } from "../../text/errors.js";
import { TextField } from "../shell/controls.js";
import { EntryForm } from "../shell/entry-form.js";
import type { NetSetup, Outcome } from "./setup.js";
import type { NetControls } from "./use-net.js";

interface Draft {
  name: string;
  condition: string;
  /** The outcome that it is to take the place of. */
  replaces?: Outcome;
  fault?: Notice;
}

const HELP = (
  <>
    The game ends as soon as a condition holds: <code>PLACE</code> (not empty), <code>PLACE&gt;=2</code> or{" "}
    <code>PLACE has TOKEN</code>, joined by <code>and</code>, <code>or</code>, <code>not</code>.
  </>
);

const BLANK: Draft = { name: "", condition: "" };

interface Props extends Pick<NetControls, "change"> {
  setup: NetSetup;
  /** To suggest in a condition. */
  terms: readonly string[];
}

export function OutcomesForm({ setup: { outcomes, target }, terms, change }: Props): JSX.Element {
  const [draft, setDraft] = useState(BLANK);
  const propose = (next: readonly Outcome[]): Promise<Notice | undefined> =>
    change({ outcomes: next, target: next.some(([name]) => name === target) ? target : undefined });
  const isEditing = draft.replaces !== undefined && outcomes.includes(draft.replaces);

  const submit = async (): Promise<void> => {
    const outcome: Outcome = [draft.name.trim(), draft.condition.trim()];
    const missing = outcome[0] === "" ? "Give the outcome a name." : outcome[1] === "" ? "Give its condition." : "";
    const next = isEditing
      ? outcomes.map((other) => (other === draft.replaces ? outcome : other))
      : [...outcomes, outcome];
    const fault = missing ? { code: "usage", message: missing } : await propose(next);
    setDraft((now) => (fault ? { ...now, fault } : now === draft ? BLANK : now));
  };
  const remove = (outcome: Outcome): void => {
    // What was removed stays in an empty form, so that Add brings it back.
    if (draft.name + draft.condition === "") setDraft({ name: outcome[0], condition: outcome[1] });
    void propose(outcomes.filter((other) => other !== outcome));
  };

  const entries = outcomes.map((outcome) => ({
    name: outcome[0],
    content: (
      <>
        <b>{outcome[0]}</b> <span class="muted">when</span> <code>{outcome[1]}</code>
      </>
    ),
    edit: () => setDraft({ name: outcome[0], condition: outcome[1], replaces: outcome }),
    remove: () => remove(outcome),
  }));

  return (
    <EntryForm
      label="Named outcomes"
      entries={entries}
      expression={{
        label: "Condition",
        value: draft.condition,
        onType: (condition) => setDraft({ ...draft, condition }),
      }}
      terms={terms}
      action={isEditing ? "Change" : "Add"}
      onSubmit={submit}
      fault={draft.fault}
      help={HELP}
    >
      <TextField label="Outcome" value={draft.name} onType={(name) => setDraft({ ...draft, name })} />
    </EntryForm>
  );
}
