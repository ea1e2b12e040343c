/** Numbers in a few characters, for a room or an axis. */

import { grouped } from "../../text/numbers.js";

/** Closer to 1 than this is floating point's way of saying 1. */
const ROUNDING = 1e-12;

export function shortNumber(value: number): string {
  if (value === Number.POSITIVE_INFINITY) return "∞";
  if (value === 0) return "0";
  if (value < 0.001 || value >= 1e9) return value.toExponential(0).replace("+", "");
  if (value >= 1e6) return `${Number((value / 1e6).toPrecision(3))}M`;
  if (value >= 1e3) return `${Number((value / 1e3).toPrecision(3))}k`;
  return String(value >= 10 ? Math.round(value) : Number(value.toPrecision(2)));
}

export function shortPercent(share: number): string {
  return share >= 0.995 && share < 1 - ROUNDING ? ">99%" : `${shortNumber(100 * share)}%`;
}

/** A gain too large to read as a percentage is a factor. */
export function signedPercent(change: number): string {
  if (change === 0) return "0%";
  if (change === Number.POSITIVE_INFINITY) return "+∞";
  if (change >= 1e6) return `×${change.toExponential(0).replace("+", "")}`;
  if (change >= 1000) return `×${grouped(Number((1 + change).toPrecision(3)))}`;
  if (change >= 10) return `+${grouped(Number((100 * change).toPrecision(3)))}%`;
  const size = Math.abs(change);
  // "−>99%" would be unreadable, and rounding up would say that no chance is left.
  const digits = size >= 0.995 && size < 1 ? "99%" : shortPercent(size);
  return `${change < 0 ? "−" : "+"}${digits}`;
}

/** For round numbers, all of whose digits matter. */
export function tickPercent(share: number): string {
  return share > 0 && share < 1e-5 ? shortPercent(share) : `${Number((100 * share).toPrecision(6))}%`;
}
