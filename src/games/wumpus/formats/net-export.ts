/** What the writers of nets share: which worlds a net can hold, and how large its file may be. */

import { fix, option } from "../../../text/advice.js";
import { InputError, LimitError } from "../../../text/errors.js";
import { escapeXml, quoted } from "../../../text/safe.js";
import { MAX_XML_BYTES } from "../../../text/xml.js";
import { DIRECTIONS } from "../agents/names.js";
import { WumpusNet } from "../net.js";
import { describeRules, isVariant, rulesOf, usualAgent } from "../rules.js";
import type { Scenario } from "../scenario.js";

const KEEP_AS_YAML = "write the world as YAML";

/** `format` is as in "A .cpn file". */
export function cannotHold(format: string, what: string, ...fixes: InputError["fixes"]): InputError {
  return new InputError("cannot-write", { reason: `${format} can't hold ${what}.`, fixes: [...fixes, KEEP_AS_YAML] });
}

/** The world's net, if firing it at random is the whole game. */
export function netToWrite(scenario: Scenario, format: string): WumpusNet {
  const rules = rulesOf(scenario.rules);
  if (scenario.marks) throw cannotHold(format, "marks, which mean nothing in the paper's net");
  if (!isVariant(rules))
    throw cannotHold(format, `${describeRules(rules)}, only the paper's net`, fix`pass ${option("rules", "paper")}`);
  if (rules.slip !== "0") {
    const remedy = rules.preset === "paper" ? option("slip", 0) : option("rules", "paper");
    throw cannotHold(format, "a slip, since the paper's net has no directions", fix`pass ${remedy}`);
  }
  const agent = scenario.agent ?? scenario.policy ?? usualAgent(rules.preset);
  if (agent !== "random") {
    const what = `the agent ${quoted(agent)}, since a net fires at random`;
    throw cannotHold(format, what, fix`pass ${option("agent", "random")}`);
  }
  if (new Set(DIRECTIONS.map((direction) => scenario.weights?.[direction] ?? "1")).size > 1)
    throw cannotHold(format, "weights of directions, since one transition serves both ways", "leave out the weights");
  return new WumpusNet(scenario, rules);
}

/** Text for an element, in ASCII, so that it means the same in any encoding. */
export function xmlText(text: string): string {
  return escapeXml(text)
    .replaceAll("&#10;", "\n")
    .replace(/[^\0-\x7f]/gu, (character) => `&#${character.codePointAt(0)};`);
}

/** Stops as soon as the file is too large to be read back. */
export function joinLines(lines: Iterable<string>): string {
  let text = "";
  for (const line of lines) {
    text += `${line}\n`;
    if (text.length <= MAX_XML_BYTES) continue;
    throw new LimitError("xml-too-large", {
      reason: `This world's net takes more than ${MAX_XML_BYTES / 2 ** 20} MB, the limit for XML.`,
      fixes: ["use a smaller world", KEEP_AS_YAML],
    });
  }
  return text;
}
