import { executionAsyncResource } from 'node:async_hooks';
import v8 from 'node:v8';

const keptAlive: object[] = [];

export function tuneHeapForProxying(): void {
  // A proxy's objects die young. V8 would otherwise take some of them for long-lived.
  v8.setFlagsFromString('--no-allocation-site-pretenuring');
  // Buffers count as growth until they are swept, and a few large requests would set off a full collection.
  v8.setFlagsFromString('--heap-growing-percent=200');
  // So would a download, over and over, if they were swept only some time after each small collection.
  v8.setFlagsFromString('--no-concurrent-array-buffer-sweeping');
  // A full collection that finds no queued tick forgets their shape, and `nextTick` is five times as slow ever after.
  process.nextTick(() => keptAlive.push(executionAsyncResource()));
}

/**
 * For a process that ends within milliseconds, V8's optimiser only takes processor time: its code comes too late, and
 * the exit waits for it.
 */
export function tuneForBriefWork(modules: string[]): void {
  // Node's own modules come precompiled for the default flags only, so those that are needed are loaded first.
  for (const name of modules) process.getBuiltinModule(name);
  v8.setFlagsFromString('--no-opt --regexp-tier-up-ticks=50');
}
