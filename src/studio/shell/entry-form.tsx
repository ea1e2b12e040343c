import type { ComponentChildren, JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import type { Notice } from "../../text/errors.js";
import { Action, type FieldProps, TextField } from "./controls.js";
import { Message } from "./parts.js";

interface Entry {
  /** Names its buttons, for screen readers. */
  name: string;
  content: JSX.Element;
  fault?: string;
  edit?(): void;
  remove(): void;
}

interface Props {
  label: string;
  class?: string;
  entries: readonly Entry[];
  /** The field that comes first. */
  children: ComponentChildren;
  /** The field for an expression, and what to suggest in it. */
  expression?: FieldProps;
  terms: readonly string[];
  action: string;
  onSubmit(): void;
  fault?: Notice | string;
  help: ComponentChildren;
}

/** A list of what was entered, and the fields that add to it. */
export function EntryForm(props: Props): JSX.Element {
  const { label, entries, children, expression, terms, action, onSubmit, fault, help } = props;
  const form = useRef<HTMLFormElement>(null);
  const [termsId, helpId] = [useId(), useId()];
  const thenFocus = (act: () => void, selector: string) => (): void => {
    act();
    form.current?.querySelector<HTMLElement>(selector)?.focus();
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit();
  };
  return (
    <form ref={form} class={props.class} aria-label={label} onSubmit={submit}>
      <ul class="entries">
        {entries.map(({ name, content, fault, edit, remove }, index) => (
          <li key={index}>
            <span>{content}</span>
            {edit && (
              <Action aria-label={`Edit ${name}`} onClick={thenFocus(edit, "[list]")}>
                Edit
              </Action>
            )}
            <Action aria-label={`Remove ${name}`} onClick={thenFocus(remove, "select, [type=submit]")}>
              Remove
            </Action>
            <Message of={fault} isFault />
          </li>
        ))}
      </ul>
      <div class="entry-fields">
        {children}
        {expression && <TextField {...expression} list={termsId} aria-describedby={helpId} />}
        <button type="submit">{action}</button>
      </div>
      <datalist id={termsId}>
        {terms.map((term) => (
          <option key={term} value={term} />
        ))}
      </datalist>
      <Message of={fault} isFault isReply />
      <p id={helpId} class="muted">
        {help}
      </p>
    </form>
  );
}
