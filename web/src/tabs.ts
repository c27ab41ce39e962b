// Locks between tabs. Tabs take turns to change the files, and each holds the journal of its own game.
// A page on plain http has no locks, and then `Store` keeps both versions of a file that two tabs change.

const TURN = "nimvox turn";
const FILE = "nimvox file ";
/** Longer work gives up its turn, and a tab waits no longer than this for one. In milliseconds. */
const LONGEST_TURN = 1000;

const held = new Map<string, () => void>();

/** Waits for a lock, and gives the function that lets it go. Where it cannot be had, work goes on. */
function acquire(name: string): Promise<() => void> {
  return new Promise((resolve) => {
    const hold = () => new Promise<void>((release) => resolve(release));
    const request = async () =>
      navigator.locks.request(name, { signal: AbortSignal.timeout(2 * LONGEST_TURN) }, hold);
    request().catch(() => resolve(() => {}));
  });
}

export async function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const release = await acquire(TURN);
  const timer = setTimeout(release, LONGEST_TURN);
  try {
    return await work();
  } finally {
    clearTimeout(timer);
    release();
  }
}

export async function lockedByOthers(): Promise<string[]> {
  try {
    const names = ((await navigator.locks.query()).held ?? []).map((lock) => lock.name ?? "");
    const paths = names
      .filter((name) => name.startsWith(FILE))
      .map((name) => name.slice(FILE.length));
    return paths.filter((path) => !held.has(path));
  } catch {
    return [];
  }
}

export function isHeld(path: string): boolean {
  return held.has(path);
}

/** Holds the locks of these files, and no others. */
export async function holdOnly(paths: string[]): Promise<void> {
  for (const [path, release] of held) {
    if (paths.includes(path)) continue;
    release();
    held.delete(path);
  }
  for (const path of paths) if (!held.has(path)) held.set(path, await acquire(FILE + path));
}
