/** Who plays and by which rules, between the controls' texts and the core's options. */

import {
  BUILT_IN_AGENTS,
  type BuiltInAgent,
  type RulePreset,
  TEXTBOOK_AGENTS,
  toRuleSettings,
  usualAgent,
} from "../../api/names.js";
import { type PagePlayer, type Scenario, toPitChance, toWeights, weightTexts } from "../../api/world-parts.js";

/** A valid world, who plays it and by which rules. It becomes another object exactly when the odds may change. */
export interface Subject extends PagePlayer {
  scenario: Scenario;
}

export function isTextbook({ rules }: { rules?: { preset?: string } }): boolean {
  return rules?.preset === "textbook";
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

export function agentsUnder({ preset, module }: TypedRules = {}): readonly BuiltInAgent[] {
  if (module) return ["random", "optimal"];
  return preset === "textbook" ? TEXTBOOK_AGENTS : BUILT_IN_AGENTS.filter((agent) => agent !== "expert");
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
  if (isTextbook(player)) {
    const assumed = agent === "expert" && pitChance ? toPitChance(pitChance) : undefined;
    return { agent, rules: { preset: "textbook" }, weights: null, pitChance: assumed };
  }
  const arrows = /^\s*\d+\s*$/.test(rules?.arrows ?? "") ? Number(rules?.arrows) : rules?.arrows;
  return { agent, rules: rules && toRuleSettings({ ...rules, arrows }), weights: weightTexts(toWeights(weights)) };
}
