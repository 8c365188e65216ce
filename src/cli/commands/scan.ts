import { here } from '../../config/home.js';
import { placeInside } from '../../policy/describe.js';
import { openScanner } from '../../policy/open-scanner.js';
import { scanPaths } from '../../scan/files.js';
import { Progress } from '../progress.js';
import { paint, plural, printable, say, warn } from '../terminal.js';

export default async function scan(paths: string[], options: { config?: string; json?: boolean }): Promise<number> {
  const { scanner, notices } = await openScanner(here(), options);
  for (const notice of notices) warn(notice);
  const progress = new Progress();
  const totals = { files: 0, findings: 0, faults: 0 };
  for await (const { file, findings = [], fault } of scanPaths(scanner, paths, (bytes) =>
    progress.show(totals.files, bytes),
  )) {
    totals[fault ? 'faults' : 'files']++;
    if (fault || findings.length > 0) progress.clear();
    if (fault) warn(`${scanner.mask(file)}: ${fault}`);
    // One value that both a rule and the user's own secrets know is one finding, by the rule's id and the user's name.
    for (const finding of findings.filter(
      (one) =>
        !one.known ||
        !findings.some((other) => !other.known && other.fingerprint === one.fingerprint && other.start === one.start),
    )) {
      totals.findings++;
      const { rule, mask, fingerprint, line, path, encodings, start } = finding;
      const name = findings.find((other) => other.known && other.fingerprint === fingerprint)?.name ?? finding.name;
      const shown = scanner.mask(file);
      if (options.json)
        say(JSON.stringify({ file: shown, path, line, offset: start, encodings, rule, name, mask, fingerprint }));
      else
        say(
          `${printable(`${shown}${placeInside({ ...finding, encodings: [] })}${line ? `:${line}` : ''}: ${name} ${mask}${placeInside({ ...finding, path: [] })}`)} ${paint('dim', `[${rule} ${fingerprint}]`)}`,
        );
    }
  }
  progress.clear();
  if (!options.json) warn(`${plural(totals.findings, 'finding')} in ${plural(totals.files, 'file')}`);
  return totals.faults > 0 ? 2 : Number(totals.findings > 0);
}
