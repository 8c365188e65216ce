import { builtIn } from '../../config/built-in.js';
import { here } from '../../config/home.js';
import { layerFiles } from '../../config/layers.js';
import { listSettings } from '../../config/list-settings.js';
import { readRemotes } from '../../config/remotes.js';
import { loadSettings } from '../../config/settings.js';
import { packageFile } from '../../package-files.js';
import { paint, printable, say, warn } from '../terminal.js';

export default async function config(options: { config?: string; json?: boolean }): Promise<void> {
  const where = here();
  const settings = await loadSettings(where, options, await readRemotes(where));
  const rows = listSettings(settings);
  for (const notice of settings.notices) warn(notice);
  if (options.json) return say(JSON.stringify(rows, null, 2));

  say(paint('bold', 'Layers, strongest first'));
  for (const { name, file } of layerFiles(where, options)) {
    const layer = settings.layers.find((loaded) => loaded.file === file);
    say(
      `  ${name.padEnd(14)} ${printable(file)}${paint('dim', layer ? (layer.trusted ? '' : '  (not trusted)') : '  (none)')}`,
    );
  }
  let heading = '';
  for (const { key, value, origin } of rows) {
    if (key !== heading) say(`\n${paint('bold', key)}`);
    heading = key;
    say(`  ${printable(value).padEnd(64)} ${paint('dim', printable(origin))}`);
  }
  say(`\n${builtIn().rules.length} built-in rules apply too. Schema for editors: ${packageFile('policy.schema.json')}`);
}
