import * as z from 'zod';
import { memorySchema } from '../memory.ts';
import { operation, projectField } from './operation.ts';

const clockSchema = z.object({
  enabled: z.boolean(),
  learned: z.boolean().describe('False until there are enough commits; the hours are then a guess'),
  hours: z.array(z.number()).describe('The hours of the day in which the user works'),
  breakMinutes: z.number().describe('A longer pause is a break'),
  gap: z
    .enum(['working', 'break', 'night', 'weeks'])
    .nullable()
    .describe('What lies between their last commit and now'),
});
export type Clock = z.infer<typeof clockSchema>;

export const comebackSchema = z.object({ heading: z.string(), memories: z.array(memorySchema) });

export const dayOperations = {
  day: operation({
    summary: "The user's working hours, and what fits the gap since they last worked",
    access: 'owner',
    input: z.object({ project: projectField.optional() }),
    output: z.object({
      clock: clockSchema,
      comeback: comebackSchema.optional(),
      inFlow: z.boolean().describe('Questions should wait'),
    }),
  }),
};

export function describeClock({ enabled, learned, hours, breakMinutes }: Clock): string {
  if (!enabled) return 'Greetings, questions and heavy work take no notice of your hours.';
  if (!learned) return 'Your hours are learned from your first 30 commits on 5 days.';
  const at = (hour: number): string => `${String(hour % 24).padStart(2, '0')}:00`;
  const endOf = (hour: number): number => (hours.includes(hour % 24) ? endOf(hour + 1) : hour);
  const spans = hours
    .filter((hour) => !hours.includes((hour + 23) % 24))
    .map((hour) => `${at(hour)} to ${at(endOf(hour))}`);
  return `Lately you work ${spans.length > 0 ? `from ${spans.join(' and ')}` : 'at all hours'}, and a pause of over ${breakMinutes} minutes is a break. Questions wait for one, and heavy work for your idle hours.`;
}
