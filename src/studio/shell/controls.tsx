/** The buttons and fields that all views are made of. */

import type { ButtonHTMLAttributes, ComponentChildren, InputHTMLAttributes, JSX } from "preact";

interface ActionProps extends ButtonHTMLAttributes {
  can?: boolean;
}

/** A button that keeps the focus when it has no more to do, so that Enter can't fall on another. */
export function Action({ can = true, onClick, ...attributes }: ActionProps): JSX.Element {
  return <button type="button" aria-disabled={!can} onClick={can ? onClick : undefined} {...attributes} />;
}

interface PickProps<Value> {
  label: string;
  options: readonly Value[];
  /** By default, an option itself. */
  wordsOf?(option: Value): ComponentChildren;
  value?: Value;
  onPick(option: NoInfer<Value>): void;
}

interface SelectProps<Value> extends PickProps<Value> {
  disabled?: boolean;
}

/** Its label is only for screen readers. */
export function Select<Value extends string | number>(props: SelectProps<Value>): JSX.Element {
  const { label, options, wordsOf = String, value, disabled, onPick } = props;
  const onChange = (event: Event): void => onPick(options[(event.currentTarget as HTMLSelectElement).selectedIndex]);
  return (
    <select aria-label={label} value={value} disabled={disabled} onChange={onChange}>
      {options.map((option) => (
        <option key={option} value={option}>
          {wordsOf(option)}
        </option>
      ))}
    </select>
  );
}

export function SelectField<Value extends string | number>(props: SelectProps<Value>): JSX.Element {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: Select is one.
    <label class="field">
      <span>{props.label}</span>
      <Select {...props} />
    </label>
  );
}

/** Buttons side by side, of which one is pressed. */
export function Segmented<Value extends string | number>(props: PickProps<Value> & { class?: string }): JSX.Element {
  const { label, options, wordsOf = String, value, onPick } = props;
  return (
    <fieldset class={`segmented ${props.class ?? ""}`} aria-label={label}>
      {options.map((option) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onPick(option)}>
          {wordsOf(option)}
        </button>
      ))}
    </fieldset>
  );
}

export interface FieldProps
  extends Pick<
    InputHTMLAttributes,
    "placeholder" | "inputMode" | "aria-label" | "aria-describedby" | "onKeyDown" | "onBlur"
  > {
  label: string;
  hint?: string;
  /** The id of a list of suggestions. */
  list?: string;
  value?: string | number;
  onType(text: string): void;
}

export function TextField({ label, hint, value = "", onType, ...attributes }: FieldProps): JSX.Element {
  const verbatim = { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: false } as const;
  return (
    <label class="field" title={hint}>
      <span>{label}</span>
      <input {...verbatim} {...attributes} value={value} onInput={(event) => onType(event.currentTarget.value)} />
    </label>
  );
}

/** For a whole number from 1. */
export function CountField(props: FieldProps & { max?: number }): JSX.Element {
  // The wheel is for scrolling the page, and would change a field that has the focus.
  const onWheel = ({ target }: WheelEvent): void => (target as HTMLElement).blur();
  return <TextField {...{ type: "number", min: 1, onWheel }} {...props} />;
}

export function Switch(props: { label: string; isOn: boolean; onSwitch(isOn: boolean): void }): JSX.Element {
  return (
    <label class="switch">
      <input type="checkbox" checked={props.isOn} onChange={() => props.onSwitch(!props.isOn)} />
      {props.label}
    </label>
  );
}

/** The letter that is pressed with Ctrl or Cmd. A keyboard of another script has it where a US one does. */
export function shortcutLetter({ key = "", code, ctrlKey, metaKey, altKey }: KeyboardEvent): string | undefined {
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  return (/^[ -~]+$/.test(key) ? key : /^Key(.)$/.exec(code)?.[1])?.toLowerCase();
}

/** Across and up, on a board. */
export const ARROW_KEYS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
