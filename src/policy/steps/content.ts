// Scans every part of a request. What is found starts out blocked; later steps may excuse it.
import { decodeContent } from '../../scan/containers/content-codings.js';
import { LIMITS, MIB } from '../../scan/limits.js';
import type { Scanner } from '../../scan/scanner.js';
import type { Finding } from '../../scan/types.js';
import { mayHoldLink } from '../model/links.js';
import { codingsOf, pathOf } from '../request.js';
import type { Case, Field, Judged } from '../verdict.js';

const REMEMBERED = { names: 1000, values: 4, length: 8192 };
/** No header can have these names. */
const KEYS: Record<string, string> = { method: ':method', path: ':path', host: ':host' };
const NOTHING: Finding[] = [];
/** How much of two neighbouring messages is read as one. */
export const SEAM = 512;

export const judged = (finding: Finding, field: Field): Judged => ({ ...finding, field, action: 'block' });

interface Line {
  part: Field['part'];
  /** Empty except for a header or trailer. */
  name: string;
  value: string;
}

const textOf = ({ name, value }: Line): string => (name ? `${name}: ${value}` : value);

export class ContentScan {
  /** Clients repeat most of their head with every request. The last few values of each name. */
  private readonly seen = new Map<string, { value: string; findings: Finding[] }[]>();
  private seenVersion = -1;

  constructor(private readonly scanner: Scanner) {}

  scanHead(current: Case): Promise<undefined> | undefined {
    const { request } = current;
    if (this.seenVersion !== this.scanner.version || this.seen.size > REMEMBERED.names) this.seen.clear();
    this.seenVersion = this.scanner.version;
    const fresh: Line[] = [];
    const visit = (part: Line['part'], name: string, value: string): void => {
      const known = recall(this.seen.get(name || KEYS[part]), value);
      if (!known) fresh.push({ part, name, value });
      else if (known.length > 0) report(current, { part, name, value }, known);
    };
    const host = request.authority.replace(/:\d+$/, '');
    const { headers, trailers } = request;
    if (!request.message) {
      visit('method', '', request.method);
      visit('path', '', `${host}${request.target}`);
      if (host.length > 24) visit('host', '', host.replaceAll('.', ''));
      for (let at = 0; at < headers.length; at += 2) visit('header', headers[at], headers[at + 1]);
    }
    for (let at = 0; at < trailers.length; at += 2) visit('trailer', trailers[at], trailers[at + 1]);
    if (fresh.length === 0) return undefined;
    if (!this.scanner.isPlainlyClean(Buffer.from(fresh.map(textOf).join('\n\x01'), 'latin1')))
      return this.scanEach(current, fresh);
    for (const line of fresh) this.remember(line, NOTHING);
    return undefined;
  }

  scanBody(current: Case): Promise<undefined> | undefined {
    return current.request.body.size > 0 ? this.scanContent(current) : undefined;
  }

  private async scanEach(current: Case, lines: Line[]): Promise<undefined> {
    const { version } = this.scanner;
    for (const line of lines) {
      const found = await this.scanner.scan(Buffer.from(textOf(line), 'latin1'));
      // Those rules find a header that is quoted somewhere. A header itself says nothing of its value.
      const findings = found.filter(({ rule }) => line.part !== 'header' || !this.scanner.rule(rule)?.keepsPlaces);
      if (version === this.scanner.version) this.remember(line, findings);
      report(current, line, findings);
    }
    return undefined;
  }

  private remember({ part, name, value }: Line, findings: Finding[]): void {
    if (value.length > REMEMBERED.length) return;
    const values = this.seen.get(name || KEYS[part]);
    if (!values) this.seen.set(name || KEYS[part], [{ value, findings }]);
    else if (values.push({ value, findings }) > REMEMBERED.values) values.shift();
  }

  private async scanContent(current: Case): Promise<undefined> {
    const { request, api } = current;
    const { body, message } = request;
    const codings = codingsOf(request);
    const onHit = (): void => {
      current.mentionsLink = true;
    };
    const watch = api && { test: mayHoldLink, onHit };
    // An upload is not sent again, and would push conversations out of the cache.
    const remember = api !== undefined || body.size <= MIB || body.read(0, 1).includes('{');
    const findings = await this.scanner.scan(body, { codings, remember, offload: !api, watch });
    const content = message && (await decodeContent(body, codings, LIMITS.residentBytes));
    if (content) current.tail = content.subarray(-SEAM);
    if (content && message.preceding.length > 0) {
      const { length } = message.preceding;
      const seam = await this.scanner.scan(Buffer.concat([message.preceding, content.subarray(0, SEAM)]));
      for (const finding of seam) {
        if (finding.start < length && finding.end > length && finding.kind !== 'uninspectable')
          findings.push({ ...finding, start: -1, end: finding.end - length });
      }
    }
    for (const finding of findings) current.findings.push(judged(finding, { part: 'body' }));
    return undefined;
  }
}

function recall(values: { value: string; findings: Finding[] }[] = [], value: string): Finding[] | undefined {
  for (const known of values) if (known.value === value) return known.findings;
  return undefined;
}

function report({ findings: all }: Case, line: Line, findings: Finding[]): void {
  const text = textOf(line);
  for (const finding of findings) {
    all.push(
      judged(
        finding,
        line.part === 'path'
          ? { ...placeInUrl(text, finding), text }
          : { part: line.part, name: line.name.toLowerCase() || undefined, text },
      ),
    );
  }
}

function placeInUrl(url: string, { start, end }: Finding): Field {
  const queryStart = pathOf(url).length;
  if (start <= queryStart) return { part: end <= url.indexOf('/') ? 'host' : 'path' };
  const parameter = url.slice(Math.max(queryStart, url.lastIndexOf('&', start)) + 1, start);
  return { part: 'query', name: /^([^=]*)=/.exec(parameter)?.[1].toLowerCase() };
}
