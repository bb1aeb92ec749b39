import type { Command } from 'commander';

export function insightCommands(_program: Command): void {}
