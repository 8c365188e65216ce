// What a call of each tool amounts to. The agents name their tools and arguments nearly alike.
import { isLoopback } from '../../policy/loopback.js';
import type { Edit, Intent } from '../action.js';
import { type Fields, fieldsOf, optionalText, requiredText } from './agent.js';

const PATH = ['file_path', 'path', 'notebook_path', 'target_file', 'target_notebook'];

const isLocalUrl = (url: string): boolean => isLoopback(/^https?:\/\/([^/]*)/i.exec(url)?.[1] ?? '');

function editOf(fields: Fields): Edit {
  return {
    old: optionalText(fields, 'old_string') || undefined,
    text: requiredText(fields, 'content', 'contents', 'new_string'),
    all: fields.replace_all === true,
  };
}

export function intentOfTool(tool: string, input: Fields): Intent {
  const write = (edits: Edit[]): Intent => ({
    point: 'write',
    tool,
    write: { path: requiredText(input, ...PATH), edits },
  });
  switch (tool) {
    case 'Bash':
    case 'Shell':
      return { point: 'command', tool: 'Bash', text: requiredText(input, 'command') };
    case 'Read':
      return { point: 'read', tool, reads: [{ path: requiredText(input, ...PATH) }] };
    case 'Grep':
      return { point: 'read', tool, reads: [{ path: optionalText(input, ...PATH) ?? '.' }] };
    case 'Write':
    case 'Edit':
    case 'StrReplace':
    case 'MultiEdit':
      return write((Array.isArray(input.edits) ? input.edits : [input]).map((one) => editOf(fieldsOf(one, 'an edit'))));
    case 'NotebookEdit':
    case 'EditNotebook':
      return write([{ text: optionalText(input, 'new_source', 'new_string') ?? '' }]);
    case 'Delete':
      return write([]);
    case 'WebFetch':
      return { point: 'fetch', tool, urls: [requiredText(input, 'url')], text: optionalText(input, 'prompt') };
    case 'Monitor':
    case 'PowerShell':
      if (typeof input.command === 'string') return { point: 'command', tool, text: input.command };
  }
  return tool.startsWith('mcp__') ? intentOfMcp(tool, input) : { point: 'tool', tool, text: JSON.stringify(input) };
}

/** An MCP server's arguments mean what it likes; the usual names for a URL and a file are taken at their word. */
function intentOfMcp(tool: string, input: Fields): Intent {
  const texts = (names: string[]): string[] =>
    names.flatMap((name) => input[name]).filter((value) => typeof value === 'string');
  const paths = texts([...PATH, 'paths']).filter((path) => /^[/~]/.test(path));
  const changes = /write|edit|delete|remove|move|create/i.test(tool.split('__').at(-1) ?? '');
  return {
    point: 'tool',
    tool,
    text: JSON.stringify(input),
    // A browser is mostly sent to the project's own server, which the proxy variables leave alone too.
    urls: texts(['url', 'uri', 'urls']).filter((url) => /^\s*https?:/i.test(url) && !isLocalUrl(url)),
    ...(changes && paths.length > 0
      ? { write: { path: paths[0], edits: [] } }
      : { reads: paths.map((path) => ({ path })) }),
  };
}
