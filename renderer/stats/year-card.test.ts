import { expect, test, vi } from 'vitest';
import type { Stats } from '../../shared/contract/profile.ts';
import { cardContent, footerOf } from './year-card.ts';

vi.mock('../api.ts', () => ({ userFolder: '' }));

const named = (...names: string[]) => names.map((name) => ({ name }));
const statsOf = (...projects: string[]) =>
  ({
    commits: 9,
    activeDays: 3,
    projects: projects.length,
    categories: [],
    years: [],
    languages: named('Go'),
    byProject: named(...projects),
  }) as unknown as Stats;

test('a card of one project says so, and names it only when asked to', () => {
  expect(cardContent(statsOf('shop'), 2024, false).title).toBe('My 2024 in code');
  expect(cardContent(statsOf('shop'), 2024, false, 'shop').title).toBe('My 2024 in one project');
  expect(cardContent(statsOf('shop'), 2024, true, 'shop').title).toBe('My 2024 in shop');
});

test('the footer shortens long names, and counts those that do not fit', () => {
  const content = cardContent(
    statsOf('customer-portal-backend-for-frontend', 'shop', 'warehouse-integration'),
    2024,
    true,
  );
  expect(footerOf(content, (line) => line.length <= 60)).toBe(
    'Go   in   customer-portal-backend-for… · shop and 1 more',
  );
});
