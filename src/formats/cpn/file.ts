/** The XML of a .cpn file, and the places in it that errors name. */

import { InputError, LimitError, NetoddsError } from "../../text/errors.js";
import { quoted } from "../../text/safe.js";
import { childNamed, childrenNamed, elementsIn, lineOf, parseXml, type XmlElement } from "../../text/xml.js";
import { renewBudget, tooDeep } from "../ml/evaluation.js";
import { mlFault } from "../ml/syntax.js";
import { Raised, sketch } from "../ml/values.js";

const COSMETICS = /<(?:fillattr|lineattr|textattr|arrowattr|ellipse|box|token|binding)\s[^<>]*\/>/g;

/** Without the elements that only say how a thing looks, which are most of a file and slow to parse. Lines keep their numbers. */
function withoutCosmetics(text: string): string {
  return text.includes("<![CDATA[")
    ? text
    : text.replace(COSMETICS, (element) => (element.includes("\n") ? element.replace(/[^\n]+/g, "") : ""));
}

/** Some ML, with the line at which it begins. */
export interface Inscription {
  readonly text: string;
  readonly line: number;
}

/** Without the text of the elements inside it. */
export function ownText(element: XmlElement | undefined): string {
  return (
    element?.children.map((child) => ("text" in child && child.type !== "element" ? child.text : "")).join("") ?? ""
  );
}

export function labelOf(element: XmlElement | undefined): string {
  return ownText(element && childNamed(element, "text")).trim();
}

export function netFault(message: string, element: XmlElement, code = "bad-net"): InputError {
  return new InputError(code, message, { line: lineOf(element) });
}

/** The ML in an element's own text. */
export function mlIn(element: XmlElement): Inscription {
  const [first] = element.children;
  return { text: ownText(element), line: lineOf(first?.type === "text" ? first : element) };
}

/** Undefined if it is missing or blank, or only a comment. */
export function inscriptionOf(owner: XmlElement, name: string): Inscription | undefined {
  const holder = childNamed(owner, name);
  const text = holder && childNamed(holder, "text");
  return text && /\S/.test(ownText(text).replace(/\(\*.*?\*\)/gs, "")) ? mlIn(text) : undefined;
}

/** Those that are not disabled. */
function monitorsIn(block: XmlElement): XmlElement[] {
  if (block.attributes.disabled === "true") return [];
  return block.name === "monitor" ? [block] : elementsIn(block).flatMap(monitorsIn);
}

export function functionsOf(monitor: XmlElement): Inscription[] {
  return childrenNamed(monitor, "declaration").flatMap((part) => childrenNamed(part, "ml").map(mlIn));
}

let latest: WeakRef<CpnFile> | undefined;

export class CpnFile {
  readonly net: XmlElement;
  readonly monitors: readonly XmlElement[];
  private readonly saved: string;

  /** A file that is tried as a world and then run as a net is parsed once. */
  static parse(saved: string): CpnFile {
    const known = latest?.deref();
    const file = known?.saved === saved ? known : new CpnFile(saved);
    latest = new WeakRef(file);
    return file;
  }

  private constructor(saved: string) {
    this.saved = saved;
    const root = parseXml(withoutCosmetics(saved));
    const net = root.name === "workspaceElements" ? childNamed(root, "cpnet") : undefined;
    if (!net)
      throw netFault(
        `This XML holds ${quoted(root.name)}, and no net from CPN Tools. Give the .cpn file that it saves.`,
        root,
      );
    this.net = net;
    this.monitors = childrenNamed(net, "monitorblock").flatMap(monitorsIn);
  }

  isSet(option: string): boolean {
    const options = childrenNamed(this.net, "options").flatMap((list) => childrenNamed(list, "option"));
    return options.some((element) => element.attributes.name === option && element.text.trim() === "true");
  }
}

/** What was thrown by some ML, as an error that says where. */
export function located(thrown: unknown, subject: string, line: number): unknown {
  const error =
    thrown instanceof Raised
      ? mlFault(
          `It raises the exception ${sketch(thrown.exception, 80)}. Handle that, or rule the case out with a guard.`,
        )
      : thrown instanceof RangeError
        ? tooDeep()
        : thrown;
  if (!(error instanceof NetoddsError)) return error;
  // Lines of the library are counted below 0.
  const own = error.line !== undefined && error.line > 0 ? error.line : line;
  const advice = { reason: `${subject}: ${error.reason}`, fixes: error.fixes };
  return new (error instanceof LimitError ? LimitError : InputError)(error.code, advice, { line: own });
}

export function within<Result>(subject: () => string, line: number, work: () => Result): Result {
  renewBudget();
  try {
    return work();
  } catch (thrown) {
    throw located(thrown, subject(), line);
  }
}
