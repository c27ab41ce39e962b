// How a busy worker learns that its job is no longer wanted. It gets no messages while it runs, and a
// page without special headers has no shared memory. There are two ways round that.
//
// - Where WebAssembly can be suspended, the job pauses for a moment, and a message gets in.
// - Elsewhere the worker sees at once that the page has revoked a blob's address. Nothing leaves the device.
//
// If neither works, `Runner` replaces the worker.

interface Suspension {
  Suspending?: new (wait: () => Promise<boolean>) => unknown;
  promising?: (run: () => number) => () => Promise<number>;
}

const { Suspending, promising } = WebAssembly as Suspension;

let token = "";
let stoppedToken: string | undefined;
let canReadTokens: boolean | undefined;

function isAlive(address: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

function afterMessages(): Promise<boolean> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve(stoppedToken === token);
    };
    port2.postMessage(null);
  });
}

/** The core calls this many times a second, once a job has proved slow. */
export const isStopped = Suspending
  ? new Suspending(afterMessages)
  : () => canReadTokens === true && !isAlive(token);

export function stopJob(jobToken: string): void {
  stoppedToken = jobToken;
}

/** `run` is the core's own export. The first job is never stopped, so its token is alive. */
export async function runStoppably(run: () => number, jobToken: string): Promise<number> {
  token = jobToken;
  if (promising) return promising(run)();
  canReadTokens ??= isAlive(token);
  return run();
}
