import type { Command } from 'commander';
import type { Editor } from '../../shared/contract/integrations.ts';
import { call, report, reporting, type Reporting } from './command.ts';
import { formatDetail } from './memories.ts';
import { table } from './output.ts';

function stateOf({ found, extension }: Editor): string {
  if (extension === 'absent') return found ? 'not installed' : 'editor not found';
  return extension;
}

const formatEditors = (editors: readonly Editor[]): string =>
  table([['Editor', 'Name', 'Extension'], ...editors.map((editor) => [editor.id, editor.name, stateOf(editor)])]);

export function editorCommands(program: Command): void {
  const editors = reporting(
    program,
    'editors',
    'the extension for VS Code and its forks: list, install or uninstall it',
  );
  editors
    .addArgument(editors.createArgument('[action]', 'what to do').choices(['install', 'uninstall']))
    .argument('[editor...]', 'by default, all that are found')
    .action(async (action: string | undefined, names: string[], options: Reporting) => {
      if (!action) {
        const all = await call('editors', {});
        return report(options, all, () => formatEditors(all.editors));
      }
      const installed = action === 'install';
      const changed = await call('extension', { installed, editors: names.length > 0 ? names : undefined });
      const lines = changed.editors.map(({ name }) => `${name}: ${action}ed. Reload its window if it is open.`);
      report(options, changed, () => lines.join('\n') || 'No editor has the extension.');
    });

  program
    .command('lsp')
    .description('a language server over stdio: reasons on hover, lenses, and warnings as you type')
    // Clients add --stdio or --clientProcessId of their own accord.
    .allowUnknownOption()
    .allowExcessArguments()
    .action(async () =>
      (await import('../lsp/stdio.ts')).serveEditor({
        describe: formatDetail,
        openApp: async (memory) => (await import('./launch-app.ts')).launchApp(memory),
      }),
    );
}
