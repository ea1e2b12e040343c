/** The page's state is kept in the URL's fragment, as parameters, so that a reload or a link loses nothing. */

/** Browsers refuse a page that rewrites its address many times a second, as a drag would. */
const PAUSE_MILLISECONDS = 350;
/** Until the address has caught up, the tab's own storage holds what a reload must not lose. */
const UNWRITTEN_KEY = "netodds-unwritten";

const address = (): string => location.href.replace(/#$/, "");

/** A browser may deny its storage, or have no room left in it. */
export function withStorage<Value>(use: (storage: Storage) => Value): Value | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

function restored(): string {
  const kept = withStorage((storage) => JSON.parse(storage.getItem(UNWRITTEN_KEY) ?? "null"));
  return kept?.addresses.includes(address()) ? kept.fragment : location.hash.slice(1);
}

const parameters = new URLSearchParams(restored());
/** A reload begins from the address as it was then, and the page may rewrite it once more before it is gone. */
let recentAddresses = [address()];
let timer: ReturnType<typeof setTimeout> | undefined;

function keepUnwritten(): void {
  const kept = { addresses: recentAddresses, fragment: `${parameters}` };
  withStorage((storage) => storage.setItem(UNWRITTEN_KEY, JSON.stringify(kept)));
}

function catchUp(): void {
  timer = undefined;
  if (`${parameters}` === `${new URLSearchParams(location.hash.slice(1))}`) {
    recentAddresses = [address()];
    withStorage((storage) => storage.removeItem(UNWRITTEN_KEY));
    return;
  }
  const before = address();
  history.replaceState(null, "", `#${parameters}`);
  recentAddresses = [before, address()];
  keepUnwritten();
  timer = setTimeout(catchUp, PAUSE_MILLISECONDS);
}

catchUp();

// Pasting another link into the address bar changes only the fragment, and the page reads that once.
addEventListener("hashchange", () => {
  clearTimeout(timer);
  withStorage((storage) => storage.removeItem(UNWRITTEN_KEY));
  location.reload();
});

export function readFragment(key: string): string | null {
  return parameters.get(key);
}

/** Null removes a key. This may be called at every edit, and adds nothing to the browser's history. */
export function writeFragment(key: string, value: string | null): void {
  if (value === null) parameters.delete(key);
  else parameters.set(key, value);
  if (timer === undefined) catchUp();
  else keepUnwritten();
}
