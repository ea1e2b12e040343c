import type { ComponentChildren, JSX } from "preact";
import { MOVE_KINDS, PRESETS, type Preset, toRules } from "../../api/names.js";
import type { Notice } from "../../text/errors.js";
import { CountField, SelectField, TextField } from "../shell/controls.js";
import { Message } from "../shell/parts.js";
import { COUNT_LABELS, COUNTS, type Draft, PAGE_MAX_SIDE, PARTNERS, type Partner } from "./record.js";

interface Props {
  draft: Draft;
  /** Why the latest attempt started no game. */
  problem?: Notice;
  onChange(changes: Partial<Draft>): void;
  onStart(): void;
  /** Further buttons. */
  children: ComponentChildren;
}

export function Settings({ draft, problem, onChange, onStart, children }: Props): JSX.Element {
  const choosePreset = (preset: Preset): void => {
    const { initial, moves } = toRules({ preset });
    onChange({ preset, initial, moves });
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    onStart();
  };
  const longestLine = Math.max(Number(draft.width), Number(draft.height));
  return (
    <form class="card" aria-label="Settings" noValidate onSubmit={submit}>
      <h2>Settings for the next game</h2>
      <div class="lines-fields">
        <SelectField
          label="Second player"
          options={Object.keys(PARTNERS) as Partner[]}
          wordsOf={(partner) => PARTNERS[partner]}
          value={draft.partner}
          onPick={(partner) => onChange({ partner })}
        />
        <SelectField
          label="Play as"
          options={["rivals", "a team"]}
          value={draft.team ? "a team" : "rivals"}
          disabled={draft.partner === "nobody"}
          onPick={(way) => onChange({ team: way === "a team" })}
        />
        <TextField
          label="Goal, in points"
          inputMode="numeric"
          placeholder="none"
          value={draft.goal}
          onType={(goal) => onChange({ goal })}
        />
        <TextField
          label="Chance of a joker"
          placeholder="none, or e.g. 1/10"
          value={draft.jokers}
          onType={(jokers) => onChange({ jokers })}
        />
        <SelectField label="Preset" options={PRESETS} value={draft.preset} onPick={choosePreset} />
        <SelectField
          label="Kind of move"
          options={MOVE_KINDS}
          value={draft.moves}
          onPick={(moves) => onChange({ moves })}
        />
        {COUNTS.map((key) => (
          <CountField
            key={key}
            label={COUNT_LABELS[key]}
            max={key === "width" || key === "height" ? PAGE_MAX_SIDE : undefined}
            value={draft[key]}
            onType={(text) => onChange({ [key]: text })}
          />
        ))}
      </div>
      <div class="row">
        <button type="submit" class="primary">
          New game
        </button>
        {children}
      </div>
      {longestLine > 0 && Number(draft.lineLength) > longestLine && (
        <p class="notice">No line of {draft.lineLength} fits on such a board, so nobody could score.</p>
      )}
      <Message of={problem} isFault isReply />
    </form>
  );
}
