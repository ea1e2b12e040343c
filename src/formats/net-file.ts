/** What the reader of another tool's net takes and gives. */

import type { NetPage } from "../draw/diagram.js";
import type { PetriNet } from "../nets/compile.js";
import type { Notice } from "../text/errors.js";
import type { Setting } from "./parameters.js";

export interface ReadNetOptions {
  /** The file's name, for errors, and for a net that has no name of its own. */
  source?: string;
  /** For a net from CPN Tools: each replaces the `val` of that name, with a number or with ML. For GreatSPN's: a template or a constant, and `page`. */
  parameters?: Setting;
  /** For its `use`: the text of the .sml file with this bare name, if there is one beside the net. */
  readBeside?(name: string): string | undefined;
}

/** One use of a page, which ties what is drawn there to the net that runs. */
export interface PageInstance {
  readonly name: string;
  /** An index into the pages. */
  readonly page: number;
  /** For each of the page's places, its number in the net. */
  readonly places: readonly number[];
  /** For each of its transitions, its number in the net, or the index of the instance that replaces it. */
  readonly transitions: readonly ({ readonly transition: number } | { readonly subpage: number })[];
}

/** Every node of a net. A page without positions has them all on one spot. */
export interface NetDiagram {
  readonly pages: readonly NetPage[];
  /** An instance comes before those that it contains. */
  readonly instances: readonly PageInstance[];
}

export interface NetFile extends NetDiagram {
  readonly net: PetriNet;
  readonly warnings: Notice[];
  /** The parameters that the file gives a plain value, with that value as it would be typed. */
  readonly constants?: ReadonlyMap<string, string>;
}
