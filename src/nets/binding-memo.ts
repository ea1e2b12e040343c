/** What a rule's functions gave for each binding, so that a binding which many markings share is worked out once. */

/** A small net gains nothing, and until then a user's functions are being checked for purity. */
const RUNS_BEFORE_REMEMBERING = 256;
/** In words of the heap, roughly, for all of a net's rules. A net whose bindings never recur wastes no more. */
const CAPACITY = 2 ** 21;
const WORDS_PER_OBJECT = 32;
const MOST_LISTED = 64;

/** The colours that an arc moves. Those after the first that was missing have yet to be numbered. */
interface KnownArc {
  readonly colours: number[];
  isWhole: boolean;
}

/** Shared by the rules of a net. */
export class MemoBudget {
  private left = CAPACITY;

  /** Whether there is room for an object with this many elements, which then counts as used. */
  allows(elements: number): boolean {
    const words = WORDS_PER_OBJECT + elements;
    if (words > this.left) return false;
    this.left -= words;
    return true;
  }
}

/** A node of a tree, whose path gives values to the first few variables. */
export class BindingMemo {
  /** Whether each step holds. A function also brings back the values that the step gave. */
  readonly verdicts: (boolean | (() => void) | undefined)[] = [];
  readonly arcs: (KnownArc | undefined)[] = [];
  private readonly budget: MemoBudget;
  /** Those of small numbers are in a list, which is quicker. */
  private readonly listed: (BindingMemo | undefined)[] = [];
  private children?: Map<number, BindingMemo>;
  private readonly root: BindingMemo;
  private runs = 0;
  /** Of a root: whether its rule has more bindings than there was room for. */
  hasOverflowed = false;

  constructor(budget: MemoBudget, root?: BindingMemo) {
    this.budget = budget;
    this.root = root ?? this;
  }

  /**
   * The root itself, once its rule has run often enough. Where no place is `crowded` with several tokens, a binding tends to
   * use them all, and so to recur only with the same contents, which have a record by then.
   */
  forRun(crowded: boolean): this | undefined {
    return crowded && ++this.runs > RUNS_BEFORE_REMEMBERING ? this : undefined;
  }

  /** For the next variable's value with this number. Undefined if the budget is spent. */
  child(value: number): BindingMemo | undefined {
    let child = value < MOST_LISTED ? this.listed[value] : this.children?.get(value);
    if (child) return child;
    if (!this.budget.allows(0)) {
      this.root.hasOverflowed = true;
      return undefined;
    }
    child = new BindingMemo(this.budget, this.root);
    if (value < MOST_LISTED) this.listed[value] = child;
    else {
      this.children ??= new Map();
      this.children.set(value, child);
    }
    return child;
  }

  /** Where to note the colours of an arc with this many tokens. Undefined if the budget is spent. */
  arcFor(arc: number, tokens: number): KnownArc | undefined {
    if (!this.arcs[arc] && this.budget.allows(tokens)) this.arcs[arc] = { colours: [], isWhole: false };
    return this.arcs[arc];
  }
}
