import { createRoot } from 'react-dom/client';
import '../ui/tokens.css';
import '../ui/controls.css';
import '../ui/layout.css';
import { subscribe } from '../api.ts';
import { showToast } from '../data/act.ts';
import { loadDrafts } from '../data/drafts.ts';
import { startOutbox } from '../data/outbox.ts';
import { navigate } from '../data/route.ts';
import { Frame } from './frame.tsx';
import './frame.css';

subscribe((event) => {
  if (event.type === 'navigate') navigate(event.route);
  if (event.type === 'message' && event.level === 'warning') showToast(event.text, true);
});
startOutbox();
void loadDrafts();
document.documentElement.classList.toggle('inset', location.search === '?inset');
createRoot(document.getElementById('root') as HTMLElement).render(<Frame />);
