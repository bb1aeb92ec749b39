import type { Command } from 'commander';

export function servingCommands(_program: Command): void {}
