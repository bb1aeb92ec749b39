import type { Command } from 'commander';

export function evolutionCommands(_program: Command): void {}
