import type { Command } from 'commander';

export function durabilityCommands(_program: Command): void {}
