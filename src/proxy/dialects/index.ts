import { forBrowser } from './browser.js';
import type { Block, Dialect, Wording } from './dialect.js';
import { forGit } from './git.js';
import { forGrpc } from './grpc.js';
import { forAnyClient } from './json.js';

const DIALECTS: Dialect[] = [forGrpc, forGit, forBrowser];

export function wordingFor(block: Block): Wording {
  return DIALECTS.map((dialect) => dialect(block)).find(Boolean) ?? forAnyClient(block);
}
