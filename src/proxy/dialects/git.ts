// git prints the body of a refused first request if that is plain text. Of a refused push it prints only the status,
// so that gets a report of failure instead (gitprotocol-pack(5), "Report Status").
import { header, type OutboundRequest, pathOf } from '../../policy/request.js';
import { asAscii, type Dialect } from './dialect.js';

const FLUSH = '0000';
const [REPORT_BAND, TEXT_BAND] = ['\x01', '\x02'];
const LONGEST_PACKET = 65_520;
const LONGEST_TEXT = 4000;

export const pktLine = (data: string): string => (data.length + 4).toString(16).padStart(4, '0') + data;

export const forGit: Dialect = ({ verdict: { request }, status, message }) => {
  if (!header(request.headers, 'user-agent')?.startsWith('git/')) return undefined;
  const path = pathOf(request.target);
  if (path.endsWith('/info/refs')) return { type: 'text/plain; charset=utf-8', body: `${message}\n` };
  const asked = status === 403 && path.endsWith('/git-receive-pack') ? capabilitiesOf(request) : '';
  // A client that expects no report would take any 200 for success.
  if (!asked.includes('report-status')) return undefined;
  // No line for each ref: a ref's name may be what was found.
  const text = `${asAscii(message).slice(0, LONGEST_TEXT)}\n`;
  const report = (error: string): string => pktLine(`unpack ${error}`) + FLUSH;
  const body = asked.includes('side-band-64k')
    ? pktLine(TEXT_BAND + text) + pktLine(REPORT_BAND + report('blocked by outgate\n')) + FLUSH
    : report(text);
  return { type: 'application/x-git-receive-pack-result', body, status: 200 };
};

/** They follow a NUL in the first command. */
function capabilitiesOf({ body }: OutboundRequest): string {
  const start = body.read(0, Math.min(body.size, LONGEST_PACKET)).toString('latin1');
  return /\0([ -~]*)/.exec(start)?.[1] ?? '';
}
