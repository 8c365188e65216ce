import { here } from '../../config/home.js';
import { placeInside } from '../../policy/describe.js';
import { openScanner } from '../../policy/open-scanner.js';
import { scanPaths } from '../../scan/files.js';
import type { Finding } from '../../scan/types.js';
import { Progress } from '../progress.js';
import { paint, plural, printable, say, warn } from '../terminal.js';

/** One value that both a rule and the user's own secrets know is one finding, by the rule's id and the user's name. */
function merged(findings: Finding[]): Finding[] {
  const placeOf = ({ fingerprint, start }: Finding): string => `${fingerprint} ${start}`;
  const byRules = new Set(findings.filter(({ known }) => !known).map(placeOf));
  const names = new Map(findings.filter(({ known }) => known).map(({ fingerprint, name }) => [fingerprint, name]));
  return findings
    .filter((finding) => !finding.known || !byRules.has(placeOf(finding)))
    .map((finding) => ({ ...finding, name: names.get(finding.fingerprint) ?? finding.name }));
}

function asJson(file: string, { path, line, start, encodings, rule, name, mask, fingerprint }: Finding): string {
  return JSON.stringify({ file, path, line, offset: start, encodings, rule, name, mask, fingerprint });
}

function asLine(file: string, finding: Finding): string {
  const { line, name, mask, rule, fingerprint } = finding;
  const place = `${file}${placeInside({ ...finding, encodings: [] })}${line ? `:${line}` : ''}`;
  const what = `${name} ${mask}${placeInside({ ...finding, path: [] })}`;
  return `${printable(`${place}: ${what}`)} ${paint('dim', `[${rule} ${fingerprint}]`)}`;
}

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
    const shown = findings.length > 0 ? scanner.mask(file) : '';
    for (const finding of merged(findings)) {
      totals.findings++;
      say(options.json ? asJson(shown, finding) : asLine(shown, finding));
    }
  }
  progress.clear();
  if (!options.json) warn(`${plural(totals.findings, 'finding')} in ${plural(totals.files, 'file')}`);
  return totals.faults > 0 ? 2 : Number(totals.findings > 0);
}
