/** Who plays and by which rules, between the controls' texts and the core's options. */

import { type BuiltInAgent, type RulePreset, toRuleSettings, usualAgent, WORLD_PRESETS } from "../../api/names.js";
import { type PagePlayer, type Scenario, toPitChance, toWeights, weightTexts } from "../../api/world-parts.js";

/** A valid world, who plays it and by which rules. It becomes another object exactly when the odds may change. */
export interface Subject extends PagePlayer {
  scenario: Scenario;
}

export function presetOf({ rules }: { rules?: { preset?: RulePreset } }): (typeof WORLD_PRESETS)[RulePreset] {
  return WORLD_PRESETS[rules?.preset ?? "paper"];
}

export const TYPED_SETTINGS = ["arrows", "miss", "slip"] as const;

export type TypedRules = Omit<NonNullable<PagePlayer["rules"]>, (typeof TYPED_SETTINGS)[number]> & {
  [Setting in (typeof TYPED_SETTINGS)[number]]?: string;
};

/** As typed. What the present rules or agent have no use for is kept for when they do. */
export interface TypedPlayer {
  agent: BuiltInAgent;
  weights: Record<string, string> | null;
  rules?: TypedRules;
  pitChance?: string;
}

export function agentsUnder(rules?: TypedRules): readonly BuiltInAgent[] {
  return rules?.module ? ["random", "optimal"] : presetOf({ rules }).agents;
}

/** Without the settings that say nothing, so that the paper's own rules are none at all. */
export function tidied(rules: TypedRules): TypedRules | undefined {
  const given = Object.entries(rules).filter(([key, value]) => value && !(key === "preset" && value === "paper"));
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

/** The agent stays if it was picked, and can play by the new rules. */
export function withPreset({ rules, agent }: TypedPlayer, preset: RulePreset): Partial<TypedPlayer> {
  const stays = agent !== usualAgent(rules?.preset) && agentsUnder({ preset }).includes(agent);
  return { rules: tidied({ ...(!rules?.module && rules), preset }), agent: stays ? agent : usualAgent(preset) };
}

export function typedPlayer({ rules = {}, agent, weights, pitChance }: PagePlayer): TypedPlayer {
  const texts = Object.fromEntries(TYPED_SETTINGS.map((key) => [key, rules[key]?.toString()]));
  return { agent, weights, pitChance, rules: tidied({ ...rules, ...texts } as TypedRules) };
}

export function checkedPlayer(player: TypedPlayer): PagePlayer {
  const { agent, weights, rules, pitChance } = player;
  if (presetOf(player).hasScore) {
    const assumed = agent === "expert" && pitChance ? toPitChance(pitChance) : undefined;
    return { agent, rules: { preset: rules?.preset }, weights: null, pitChance: assumed };
  }
  const arrows = /^\s*\d+\s*$/.test(rules?.arrows ?? "") ? Number(rules?.arrows) : rules?.arrows;
  return { agent, rules: rules && toRuleSettings({ ...rules, arrows }), weights: weightTexts(toWeights(weights)) };
}
