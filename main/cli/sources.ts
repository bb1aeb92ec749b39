import type { Command } from 'commander';

export function sourceCommands(_program: Command): void {}
