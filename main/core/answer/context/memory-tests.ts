import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { budgetField, filesField, taskField, type Packet } from '../../../../shared/contract/context.ts';
import type { Output } from '../../../../shared/contract/index.ts';
import { boundedText, projectField } from '../../../../shared/contract/operation.ts';
import type { TestResult } from '../../../../shared/contract/serving.ts';
import { ContinuumError } from '../../../../shared/errors.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import { readJsonc } from '../../base/config/jsonc.ts';
import type { Core } from '../../base/core/core.ts';
import { present } from '../../records/memories/present.ts';
import { requireMemory } from '../../records/memories/read.ts';
import { folderOf, meantProject, workTreeOf } from '../../records/projects/here.ts';
import { absolutePath, projectAt, requireProject } from '../../records/projects/resolve.ts';
import { buildPacket, type Request } from './context.ts';
import { oneLine } from './quote.ts';

export const TEST_FILE = 'continuum.tests.json';
const EXAMPLE = '{"tests": [{"task": "add a sandbox", "must": ["E2B"], "mustNot": ["use Docker"]}]}';

const phrases = z.preprocess(
  (value) => (typeof value === 'string' ? [value] : value),
  z.array(boundedText(LIMITS.name)).default([]),
);

// Strict, because a misspelt key would make a test that cannot fail.
const testSchema = z
  .strictObject({
    name: boundedText(LIMITS.name).optional(),
    project: projectField.optional(),
    task: taskField.optional(),
    files: filesField.optional(),
    budget: budgetField.optional(),
    must: phrases,
    mustNot: phrases,
  })
  .refine(({ task, files }) => task ?? files?.length, 'it needs a "task" or "files"')
  .refine(({ must, mustNot }) => must.length + mustNot.length > 0, 'it needs "must" or "mustNot"');

const fileSchema = z.strictObject({
  $schema: z.string().optional(),
  project: projectField.optional(),
  mode: z.enum(['hybrid', 'keyword']).default('hybrid'),
  tests: z.array(testSchema).min(1, 'it has no test').max(500, 'it has over 500 tests'),
});

interface Place {
  readonly project?: string;
  readonly file?: string;
}

function testFile(core: Core, { project, file }: Place): string {
  if (file !== undefined) return absolutePath(core, file);
  const here = [core.cwd, workTreeOf(core.cwd) ?? core.cwd].map((dir) => join(dir, TEST_FILE)).find(existsSync);
  if (project === undefined && here) return here;
  return join(folderOf(core, meantProject(core, project)) ?? core.cwd, TEST_FILE);
}

/** A phrase is looked for in what the memories say, never in the packet's own words, which echo the task. */
function holders(packet: Packet, phrase: string): string[] {
  const plain = (text: string): string => oneLine(text, Infinity).normalize('NFKC').toLowerCase();
  const wanted = plain(phrase);
  const isCommit = /^[0-9a-f]{7,64}$/.test(wanted);
  return packet.memories
    .filter(({ id, text, source, sources }) => {
      if (id === wanted || plain(oneLine(text)).includes(wanted)) return true;
      return isCommit && [source, ...sources].some(({ commit }) => commit?.startsWith(wanted));
    })
    .map(({ id }) => id);
}

async function runFile(core: Core, file: string, named: string | undefined, without?: string): Promise<TestResult[]> {
  const { project: stated, mode, tests } = readJsonc(file, fileSchema);
  const results: TestResult[] = [];
  for (const { name, must, mustNot, ...request } of tests) {
    const project = meantProject(core, request.project ?? stated ?? projectAt(core, dirname(file))?.id ?? named).id;
    const packet = await buildPacket(core, {
      ...request,
      project,
      keywordsOnly: mode === 'keyword',
      bare: true,
      without,
    });
    const failures = [
      ...must.filter((phrase) => holders(packet, phrase).length === 0).map((phrase) => `The packet lacks "${phrase}".`),
      ...mustNot.flatMap((phrase) => holders(packet, phrase).map((id) => `The packet holds "${phrase}", in ${id}.`)),
    ];
    results.push({
      name: name ?? request.task ?? request.files?.join(', ') ?? '',
      passed: failures.length === 0,
      failures,
    });
  }
  return results;
}

export async function runMemoryTests(core: Core, place: Place): Promise<Output<'memoryTests'>> {
  const file = testFile(core, place);
  if (!existsSync(file))
    throw new ContinuumError('not-found', `There is no file ${file}.`, `Write one like ${EXAMPLE}`);
  const results = await runFile(core, file, place.project);
  const passed = results.filter((result) => result.passed).length;
  return { file, passed, failed: results.length - passed, results };
}

export async function ablate(
  core: Core,
  { id, file: named, ...request }: Request & Place & { id: string },
): Promise<Output<'ablate'>> {
  const memory = requireMemory(core, id);
  const project = request.project === undefined ? memory.project : requireProject(core, request.project).id;
  const packetWithout = async (without?: string): Promise<Packet> => {
    const { quoted, ...packet } = await buildPacket(core, { ...request, project, without });
    return packet;
  };
  const [before, after] = [await packetWithout(), await packetWithout(memory.id)];
  const onlyIn = (one: Packet, other: Packet): Packet['memories'] =>
    one.memories.filter((candidate) => !other.memories.some((held) => held.id === candidate.id));
  const changes = {
    memory: present(core.store, memory),
    before,
    after,
    removed: onlyIn(before, after),
    added: onlyIn(after, before),
  };

  const file = testFile(core, { project, file: named });
  if (named === undefined && !existsSync(file)) return { ...changes, tests: null };
  const usual = await runFile(core, file, project);
  const broken = (await runFile(core, file, project, memory.id)).filter(({ passed }, i) => !passed && usual[i]?.passed);
  return { ...changes, tests: { file, total: usual.length, broken } };
}
