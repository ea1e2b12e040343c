import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type LinesRules, MOVE_KINDS, PRESETS, type Preset, toRules } from "../../lines/rules.js";
import { NetoddsError } from "../../text/errors.js";
import { type GameRecord, newRecord } from "./record.js";

const COUNTS = {
  width: "Width",
  height: "Height",
  initial: "Opening balls",
  spawn: "New balls",
  lineLength: "Line length",
  colours: "Colours",
};
type Count = keyof typeof COUNTS;

/** The settings as they are typed, which need not be numbers yet. */
type Draft = { [Key in keyof LinesRules]: string | number };

function settingsOf(draft: Draft): LinesRules {
  const counts = (Object.keys(COUNTS) as Count[]).map((key) => [key, draft[key] === "" ? "" : Number(draft[key])]);
  return { ...draft, ...Object.fromEntries(counts) };
}

export function Settings({ rules, onStart }: { rules: LinesRules; onStart(record: GameRecord): void }): JSX.Element {
  const [draft, setDraft] = useState<Draft>(rules);
  const [problem, setProblem] = useState<string>();
  const change = (changes: Partial<Draft>): void => setDraft((before) => ({ ...before, ...changes }));
  const choosePreset = (preset: Preset): void => {
    const { initial, moves } = toRules({ preset });
    change({ preset, initial, moves });
  };
  const start = (event: Event): void => {
    event.preventDefault();
    try {
      onStart(newRecord(settingsOf(draft)));
      setProblem(undefined);
    } catch (error) {
      if (!(error instanceof NetoddsError)) throw error;
      setProblem(error.message);
    }
  };
  const options = (names: readonly string[]): JSX.Element[] => names.map((name) => <option key={name}>{name}</option>);
  return (
    <form class="card lines-settings" aria-label="Settings" noValidate onSubmit={start}>
      <h2>Settings</h2>
      <div class="row">
        <label class="field">
          <span>Preset</span>
          <select value={draft.preset} onChange={({ currentTarget }) => choosePreset(currentTarget.value as Preset)}>
            {options(PRESETS)}
          </select>
        </label>
        <label class="field">
          <span>Kind of move</span>
          <select value={draft.moves} onChange={({ currentTarget }) => change({ moves: currentTarget.value })}>
            {options(MOVE_KINDS)}
          </select>
        </label>
        {(Object.keys(COUNTS) as Count[]).map((key) => (
          <label key={key} class="field">
            <span>{COUNTS[key]}</span>
            <input
              type="number"
              min={0}
              value={draft[key]}
              onInput={({ currentTarget }) => change({ [key]: currentTarget.value })}
            />
          </label>
        ))}
        <button type="submit" class="primary">
          New game
        </button>
      </div>
      {problem && (
        <p class="notice" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}
