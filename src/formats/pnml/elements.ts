/** PNML's elements and labels, and faults that point at them. */

import { parseRational, type Rational } from "../../math/rational.js";
import { InputError, LimitError } from "../../text/errors.js";
import { grouped } from "../../text/numbers.js";
import { quoted } from "../../text/safe.js";
import { elementsIn, lineOf, type XmlElement } from "../../text/xml.js";

/** Without a namespace's prefix. */
export function tagOf({ name }: XmlElement): string {
  return name.slice(name.indexOf(":") + 1);
}

/** The child elements, or only those with this tag. */
export function partsOf(parent: XmlElement | undefined, tag?: string): XmlElement[] {
  const parts = parent ? elementsIn(parent) : [];
  return tag === undefined ? parts : parts.filter((part) => tagOf(part) === tag);
}

export function descendantsOf(parent: XmlElement): XmlElement[] {
  return partsOf(parent).flatMap((part) => [part, ...descendantsOf(part)]);
}

/** Such as `The arc "a1"`: the nearest element around this one that has an id. */
function ownerOf(element: XmlElement): string {
  const { attributes, parent } = element;
  if (attributes.id) return `The ${tagOf(element)} ${quoted(attributes.id)}`;
  return parent?.type === "element" ? ownerOf(parent as XmlElement) : "The file";
}

/** `fault` continues a sentence about the element's owner. */
export function malformed(element: XmlElement, fault: string, fix = "Correct it, or save the net again."): never {
  throw new InputError("bad-pnml", `${ownerOf(element)} ${fault}. ${fix}`, { line: lineOf(element) });
}

export function unsupported(element: XmlElement, feature: string, fix = "Remove it, or model it another way."): never {
  const message = `${ownerOf(element)} has ${feature}, which netodds can't run. ${fix}`;
  throw new InputError("unsupported-pnml", message, { line: lineOf(element) });
}

export function checkLimit(element: XmlElement, count: number, limit: number, things: string): void {
  if (count <= limit) return;
  const message = `${ownerOf(element)} goes past the limit of ${grouped(limit)} ${things}. Use a smaller net.`;
  throw new LimitError("net-too-large", message, { line: lineOf(element) });
}

/** The only child with this tag, if any. */
export function partOf(parent: XmlElement | undefined, tag: string): XmlElement | undefined {
  const [part, second] = partsOf(parent, tag);
  return second ? malformed(second, `has more than one <${tag}>`, "Keep one.") : part;
}

/** An element that we don't know may change what the net does. */
export function checkParts(parent: XmlElement, known: readonly string[]): void {
  for (const part of partsOf(parent))
    if (!known.includes(tagOf(part))) unsupported(part, `the element ${quoted(tagOf(part))}`);
}

/** So may an attribute, unless it is XML's own. */
export function checkAttributes(element: XmlElement, known: readonly string[]): void {
  for (const name of Object.keys(element.attributes)) {
    if (!known.includes(name) && !/^(xmlns|xml:|xsi:)/.test(name))
      unsupported(element, `the attribute ${quoted(name)} on <${tagOf(element)}>`);
  }
}

export function toolData(element: XmlElement, tool: string): XmlElement[] {
  return partsOf(element, "toolspecific").filter(({ attributes }) => attributes.tool === tool);
}

export function wopedData(element: XmlElement, tag: string): XmlElement[] {
  return toolData(element, "WoPeD").flatMap((data) => partsOf(data, tag));
}

export function attributeOf(element: XmlElement, name: string): string {
  return element.attributes[name] ?? malformed(element, `lacks the attribute "${name}" of ${quoted(tagOf(element))}`);
}

/** The standard keeps a label's text in <text>, and older tools in <value> or an attribute. */
export function textOf(label: XmlElement, attributes: readonly string[] = ["value"]): string {
  if (tagOf(label) !== "name") {
    checkParts(label, ["text", "value", "graphics", "toolspecific"]);
    checkAttributes(label, attributes);
  }
  const holder = partOf(label, "text") ?? partOf(label, "value");
  return (holder?.text ?? label.attributes.value ?? label.text).trim();
}

/** Undefined if the label is missing or blank. */
export function labelOf(parent: XmlElement, tag: string): string | undefined {
  const label = partOf(parent, tag);
  return (label && textOf(label)) || undefined;
}

/** A label, or the attribute that TAPAAL has in its place. */
export function settingOf(element: XmlElement, tag: string, attribute: string = tag): string | undefined {
  const [label, given] = [labelOf(element, tag), element.attributes[attribute]?.trim() || undefined];
  if (label && given && label !== given)
    malformed(element, `has ${quoted(label)} as <${tag}>, but ${quoted(given)} as "${attribute}"`, "Keep one.");
  return label ?? given;
}

export function weightIn(element: XmlElement, text: string, what: string): Rational {
  const weight = /e[-+]?\d{4}/i.test(text) ? null : parseRational(text.trim());
  if (!weight) unsupported(element, `the ${what} ${quoted(text)}`, "Give a constant, such as 2, 0.5 or 1/3.");
  return weight.numerator < 0n ? malformed(element, `has the ${what} ${quoted(text)}`, "Give 0 or more.") : weight;
}

export function integerIn(element: XmlElement, text: string, what: string, least = 0): number {
  const value = /^[-+]?\d+(\.0*)?$/.test(text.trim()) ? Number(text) : Number.NaN;
  if (Number.isSafeInteger(value) && value >= least) return value;
  return malformed(
    element,
    `has ${quoted(text)} as ${what}`,
    `Give a whole number${least === 0 ? ", 0 or more" : ""}.`,
  );
}
