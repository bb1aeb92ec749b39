import { startLog } from '../system/log.ts';

const argv = process.argv.slice(2);
const isHelper = argv.includes('--mcp-only') || argv.join(' ') === 'mcp';
startLog(isHelper ? 'mcp' : 'cli');

// The launcher that started this under a newer Node may be killed outright, and must not leave it behind.
if (process.env.CONTINUUM_LAUNCHED && process.channel) {
  delete process.env.CONTINUUM_LAUNCHED;
  process.once('disconnect', () => process.kill(process.pid, 'SIGKILL')).channel?.unref();
}

// An AI tool waits for the handshake, so the helper loads nothing of the command line.
if (isHelper) (await import('../mcp/stdio.ts')).serveOverStdio();
else await (await import('./program.ts')).runProgram(argv);
