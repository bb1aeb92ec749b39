import { createRoot } from 'react-dom/client';
import '../ui/tokens.css';
import '../ui/controls.css';
import { desktop } from '../api.ts';
import { loadDrafts } from '../data/drafts.ts';
import { sendHeld, startOutbox } from '../data/outbox.ts';
import type { Host } from './actions.ts';
import { Popover } from './popover.tsx';

const host: Host = {
  close() {
    sendHeld();
    void desktop('hide', {});
  },
  open: (route) => void desktop('openWindow', { route }),
  enter: 'copy',
};

startOutbox();
void loadDrafts();
createRoot(document.getElementById('root') as HTMLElement).render(
  <main className="popover-page">
    <h1 className="visually-hidden">Continuum search</h1>
    <Popover host={host} />
  </main>,
);
