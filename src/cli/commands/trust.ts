import { here, outgateHome, readIfPresent } from '../../config/home.js';
import { layerFiles, trustContent } from '../../config/layers.js';
import { parsePolicy } from '../../config/parse-policy.js';
import { reloadAll } from '../../control/client.js';
import { UsageError } from '../../usage-error.js';
import { paint, printable, say } from '../terminal.js';
import { requireUser } from '../user-only.js';

export default async function trust(): Promise<void> {
  requireUser('trust');
  const files = layerFiles(here(), {}).flatMap(({ name, file }) => {
    const text = name.startsWith('project') ? readIfPresent(file) : undefined;
    return text === undefined ? [] : [{ file, text }];
  });
  if (files.length === 0) throw new UsageError('this project has no outgate.yaml; "outgate init" writes one');
  for (const { file, text } of files) {
    parsePolicy(file, text);
    trustContent(process.env, file, text);
    say(`Trusted ${paint('bold', printable(file))}, for as long as it reads:`);
    for (const line of text.trimEnd().split(/[\r\n]+/)) if (!/^\s*(?:#|$)/.test(line)) say(`  ${printable(line)}`);
  }
  await reloadAll(outgateHome(process.env));
}
