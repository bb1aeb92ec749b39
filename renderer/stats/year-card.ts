import type { Stats } from '../../shared/contract/profile.ts';
import { clip } from '../../shared/format.ts';
import { count } from '../data/words.ts';
import { LOGO_RING } from '../ui/logo.tsx';
import { calendarOf } from './calendar.ts';

export const CARD = { width: 1200, height: 675, scale: 2 };
const MARGIN = 64;
const NAME_LENGTH = 28;
const [TEXT, MUTED, ACCENT] = ['#f4f4f8', '#a5a6b8', '#9d98ff'];

export interface CardContent {
  readonly year: number;
  readonly title: string;
  readonly days: Readonly<Record<string, number>>;
  readonly figures: readonly (readonly [value: string, label: string])[];
  readonly highlights: readonly (readonly [value: string, label: string])[];
  readonly languages: readonly string[];
  readonly projects: readonly string[];
}

/** All that the card says. It is made for sharing, so it names projects only when asked to. */
export function cardContent(stats: Stats, year: number, withProjects: boolean, project?: string): CardContent {
  const only = withProjects ? clip(stats.byProject[0]?.name ?? project ?? '', NAME_LENGTH) : 'one project';
  const top = (group: string): Stats['categories'] =>
    stats.categories
      .filter((entry) => entry.group === group && entry.count > 0)
      .sort((a, b) => b.count - a.count)
      .slice(0, 3);
  const names = (list: readonly { name: string }[]): string[] => list.map(({ name }) => name);
  const figure = (value: number, one: string, many = `${one}s`): [string, string] => [
    count(value),
    value === 1 ? one : many,
  ];
  return {
    year,
    title: `My ${year} in ${project ? only : 'code'}`,
    days: stats.years.find((entry) => entry.year === year)?.days ?? {},
    figures: [
      figure(stats.commits, 'commit'),
      figure(stats.activeDays, 'active day'),
      figure(stats.longestStreak?.days ?? 0, 'day in a row', 'days in a row'),
      figure(stats.projects, 'project'),
    ],
    highlights: [...top('problem'), ...top('work')].map((entry) => figure(entry.count, entry.singular, entry.name)),
    languages: names(stats.languages).slice(0, 4),
    projects: withProjects && !project ? names(stats.byProject) : [],
  };
}

/** The languages, and as many projects as fit. A canvas would squeeze the letters of a line that is too long. */
export function footerOf(
  { languages, projects }: Pick<CardContent, 'languages' | 'projects'>,
  fits: (line: string) => boolean = () => true,
): string {
  const line = (shown: number): string => {
    const names = projects.slice(0, shown).map((name) => clip(name, NAME_LENGTH));
    const more = shown > 0 && shown < projects.length ? ` and ${projects.length - shown} more` : '';
    return [languages.join(' · '), names.join(' · ') + more].filter(Boolean).join('   in   ');
  };
  return [4, 3, 2, 1].map(line).find(fits) ?? line(0);
}

export function drawCard(canvas: HTMLCanvasElement, content: CardContent): void {
  const { year, title, days, figures, highlights } = content;
  const pen = canvas.getContext('2d');
  if (!pen) return;
  const { fontFamily } = getComputedStyle(document.body);
  const inner = CARD.width - 2 * MARGIN;
  const write = (text: string, x: number, y: number, font: string, color: string, room = inner): number => {
    pen.font = `${font} ${fontFamily}`;
    pen.fillStyle = color;
    pen.fillText(text, x, y, room);
    return pen.measureText(text).width;
  };
  pen.reset();
  pen.scale(CARD.scale, CARD.scale);
  const glow = pen.createRadialGradient(CARD.width, 0, 0, CARD.width, 0, 900);
  glow.addColorStop(0, '#2e2870');
  glow.addColorStop(1, '#111116');
  pen.fillStyle = glow;
  pen.fillRect(0, 0, CARD.width, CARD.height);

  write(title, MARGIN, 104, '700 46px', TEXT);
  figures.forEach(([value, label], index) => {
    const x = MARGIN + (index * inner) / figures.length;
    write(value, x, 204, '700 56px', TEXT);
    write(label, x, 234, '500 19px', MUTED);
  });

  const step = inner / 53.8;
  const high = Math.min(10, Math.max(1, ...Object.values(days)));
  for (const { day, column, row } of calendarOf(year)) {
    const commits = days[day] ?? 0;
    pen.fillStyle = commits ? ACCENT : '#ffffff';
    pen.globalAlpha = commits ? 0.3 + 0.7 * Math.min(1, commits / high) : 0.06;
    pen.beginPath();
    pen.roundRect(MARGIN + column * step, 278 + row * step, step - 4, step - 4, 3.5);
    pen.fill();
  }
  pen.globalAlpha = 1;

  highlights.forEach(([value, label], index) => {
    const [x, y] = [MARGIN + ((index % 3) * inner) / 3, 478 + Math.floor(index / 3) * 44];
    const width = write(value, x, y, '700 24px', ACCENT) + 10;
    write(label, x + width, y, '500 19px', TEXT, inner / 3 - width - 16);
  });
  pen.font = `500 19px ${fontFamily}`;
  const footer = footerOf(content, (line) => pen.measureText(line).width <= inner - 200);
  write(footer, MARGIN, 616, '500 19px', MUTED, inner - 200);

  pen.textAlign = 'right';
  const width = write('Continuum', CARD.width - MARGIN, 616, '600 20px', TEXT);
  pen.translate(CARD.width - MARGIN - width - 32, 597);
  Object.assign(pen, { strokeStyle: ACCENT, fillStyle: ACCENT, lineWidth: 3.2, lineCap: 'round' });
  pen.stroke(new Path2D(LOGO_RING));
  pen.beginPath();
  pen.arc(12, 12, 3, 0, 2 * Math.PI);
  pen.fill();
}
