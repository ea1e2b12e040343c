/** Small nets for the studio's view of any net. None has positions. */

import { cpn, ml } from "./cpn.js";

/** A part goes through two instances of one page. The first page is blank. */
export const TWO_MACHINES = cpn([], {
  Notes: { places: {}, transitions: {} },
  Top: {
    places: { Raw: ["INT", "1`1"], Half: ["INT"], Done: ["INT"] },
    transitions: {
      First: { subpage: "Machine", ports: { In: "Raw", Out: "Half" }, in: { Raw: "" }, out: { Half: "" } },
      Second: { subpage: "Machine", ports: { In: "Half", Out: "Done" }, in: { Half: "" }, out: { Done: "" } },
    },
  },
  Machine: { places: { In: ["INT"], Out: ["INT"] }, transitions: { Work: { in: { In: "n" }, out: { Out: "n + 1" } } } },
});

/** Bets a coin at one chance in three, until none is left or `goal` is reached. */
export function gambler(declarations = [ml("val goal = 4;")]) {
  const bet = {
    guard: "[n > 0, n < goal]",
    in: { Purse: "n" },
    out: { Purse: "if discrete(1, 3) = 1 then n + 1 else n - 1" },
  };
  const leave = { guard: "[n = goal]", in: { Purse: "n" }, out: { Bank: "n" } };
  return cpn(declarations, {
    Casino: { places: { Purse: ["INT", "1`2"], Bank: ["INT"] }, transitions: { Bet: bet, Leave: leave } },
  });
}

/** `transitions` gives each its input and its output places. */
export function pnml(name, places, transitions) {
  const label = (tag, text) =>
    `<${tag}><text>${String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</text></${tag}>`;
  const idOf = (place) => `p${Object.keys(places).indexOf(place)}`;
  const parts = Object.entries(places).map(
    ([place, tokens], index) =>
      `<place id="p${index}">${label("name", place)}${label("initialMarking", tokens)}</place>`,
  );
  for (const [index, [title, [inputs, outputs]]] of Object.entries(transitions).entries()) {
    parts.push(`<transition id="t${index}">${label("name", title)}</transition>`);
    for (const place of inputs) parts.push(`<arc id="a${parts.length}" source="${idOf(place)}" target="t${index}"/>`);
    for (const place of outputs) parts.push(`<arc id="a${parts.length}" source="t${index}" target="${idOf(place)}"/>`);
  }
  return `<pnml><net id="n">${label("name", name)}<page id="g">${parts.join("\n")}</page></net></pnml>`;
}
