import { create } from 'zustand';
import { timeLeft } from '../../shared/format.ts';
import type { Activity, Progress } from '../../shared/notices.ts';
import { desktop, inApp, subscribe } from '../api.ts';
import { forScreen } from './wording.ts';

interface ActivityState {
  readonly activity: Activity;
  readonly cause?: string;
  readonly progress?: Progress;
}

const TASKS: Readonly<Record<string, string>> = {
  code: 'Reading comments and docs',
  forge: 'Reading pull requests',
  vectors: 'Learning meanings',
  model: 'Downloading the search model',
  enrich: 'Enriching commits',
};

/** What the engine is doing. */
export const useActivity = create<ActivityState>(() => ({ activity: 'idle' }));

export function progressLabel({ task, project }: Progress): string {
  return task === 'history' ? `Reading ${project}` : (TASKS[task] ?? task);
}

export function progressFigures({ done, total, secondsLeft }: Progress): string {
  return [`${Math.floor((done / total) * 100)}%`, secondsLeft && timeLeft(secondsLeft)].filter(Boolean).join(' · ');
}

let overdue: ReturnType<typeof setTimeout> | undefined;

/** Background work gives way to all else, so an estimate that has run out with no news is dropped. */
function showProgress(progress: Progress | undefined): void {
  useActivity.setState({ progress });
  clearTimeout(overdue);
  if (progress?.secondsLeft)
    overdue = setTimeout(() => showProgress({ ...progress, secondsLeft: null }), progress.secondsLeft * 1_000);
}

subscribe((event) => {
  // A batch that was under way still reports after a pause.
  if (event.type === 'progress' && useActivity.getState().activity !== 'paused')
    showProgress(event.done < event.total ? event : undefined);
  if (event.type !== 'activity') return;
  useActivity.setState({ activity: event.activity, cause: event.cause && forScreen(event.cause) });
  if (event.activity !== 'indexing') showProgress(undefined);
});
// A page may load long after the last notice. A browser is sent that notice again when it connects.
if (inApp)
  void desktop('state', {}).then(({ activity, cause }) =>
    useActivity.setState({ activity, cause: cause && forScreen(cause) }),
  );
