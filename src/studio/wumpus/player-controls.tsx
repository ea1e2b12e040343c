import type { JSX } from "preact";
import { type BuiltInAgent, COMPASS, RULE_PRESETS, type RulePreset, rulesOf, type Variant } from "../../api/names.js";
import { SelectField, TextField } from "../shell/controls.js";
import { Message } from "../shell/parts.js";
import { agentsUnder, presetOf, TYPED_SETTINGS, type TypedRules, tidied, withPreset } from "./player.js";
import type { History } from "./use-history.js";

const HABITS: Record<BuiltInAgent, string> = {
  random: "Walks to any neighbouring room.",
  blind: "Tries any direction, and may bump into a wall.",
  "no-backtrack": "Turns back only at a dead end.",
  explorer: "Prefers rooms that it has not visited.",
  reasoner: "Uses breeze and stench to find safe rooms.",
  optimal: "Sees the map, and wins as often as anyone can.",
  expert: "Has only its percepts, weighs each risk, and plays for score.",
};
const TEXTBOOK_HABITS: Partial<typeof HABITS> = {
  random: "Takes any of the six actions.",
  optimal: "Sees the map, and gets the best score.",
};
const POINTS = "An action costs 1 point, the arrow 10 and death 1,000. Climbing out with treasure earns 1,000.";

const SETTING_HINTS = {
  arrows: "Arrows at the start",
  miss: "The chance that a shot at a Wumpus fails",
  slip: "The chance that a move goes sideways",
};

function Variants({ draft: { rules = {} }, edit }: History): JSX.Element {
  const usual = rulesOf({ preset: rules.preset }) as Variant;
  const change = (settings: TypedRules, gesture?: string): void =>
    edit((now) => ({ rules: tidied({ ...now.rules, ...settings }) }), gesture);
  return (
    <fieldset class="world-settings" aria-label="Variants">
      {TYPED_SETTINGS.map((key) => (
        <TextField
          key={key}
          label={key}
          hint={SETTING_HINTS[key]}
          placeholder={String(usual[key])}
          value={rules[key]}
          onType={(text) => change({ [key]: text }, key)}
        />
      ))}
      <label class="field" title="Treasure has to be carried back to the start">
        <span>return</span>
        <input
          type="checkbox"
          checked={rules.return ?? false}
          onChange={(event) => change({ return: event.currentTarget.checked })}
        />
      </label>
    </fieldset>
  );
}

function Weights({ draft, edit }: History): JSX.Element {
  const setWeight = (direction: string, text: string): void =>
    edit(({ weights }) => {
      const given = Object.entries({ ...weights, [direction]: text }).filter(([, weight]) => weight !== "");
      return { weights: given.length > 0 ? Object.fromEntries(given) : null };
    }, direction);
  return (
    <fieldset class="world-settings" aria-label="Direction weights">
      {COMPASS.map((direction) => (
        <TextField
          key={direction}
          label={direction}
          aria-label={`Weight of ${direction}`}
          placeholder="1"
          value={draft.weights?.[direction]}
          onType={(text) => setWeight(direction, text)}
        />
      ))}
    </fieldset>
  );
}

export function PlayerControls({ history, fault }: { history: History; fault?: string }): JSX.Element {
  const { draft, edit } = history;
  const { agent, rules } = draft;
  const { hasScore, takes } = presetOf(draft);
  const module = rules?.module as string | undefined;
  return (
    <div class="world-player">
      <div class="row">
        <SelectField
          label="Rules"
          options={module ? [module, ...RULE_PRESETS] : RULE_PRESETS}
          value={module ?? rules?.preset ?? "paper"}
          onPick={(preset) => edit((now) => withPreset(now, preset as RulePreset))}
        />
        {hasScore ? <p class="world-settings-note muted">{POINTS}</p> : !module && <Variants {...history} />}
      </div>
      <div class="row">
        <SelectField
          label="Agent"
          options={agentsUnder(rules)}
          value={agent}
          onPick={(name) => edit(() => ({ agent: name }))}
        />
        {takes.includes("weights") && !module && <Weights {...history} />}
        {agent === "expert" && (
          <TextField
            label="Pit chance that it assumes"
            placeholder="1/5"
            value={draft.pitChance}
            onType={(text) => edit(() => ({ pitChance: text || undefined }), "pitChance")}
          />
        )}
      </div>
      <p class="muted" hidden={module !== undefined}>
        {hasScore
          ? (TEXTBOOK_HABITS[agent] ?? HABITS[agent])
          : `${HABITS[agent]} Weights such as 2 or 1/3 bias its choice.`}
      </p>
      <Message of={fault} isFault />
    </div>
  );
}
