import { createRoot } from 'react-dom/client';
import { subscribe } from '../api.ts';
import '../ui/tokens.css';
import './popover.css';
import { Popover } from './popover.tsx';
import { receive, refresh } from './store.ts';

subscribe(receive);
void refresh();
createRoot(document.getElementById('root') as HTMLElement).render(<Popover />);
