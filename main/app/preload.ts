import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge, PageEvent } from '../../shared/bridge.ts';

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke('call', name, input),
  desktop: (action, input) => ipcRenderer.invoke('desktop', action, input),
  subscribe(listener) {
    const receive = (_event: unknown, event: PageEvent): void => listener(event);
    ipcRenderer.on('event', receive);
    return () => ipcRenderer.off('event', receive);
  },
};

contextBridge.exposeInMainWorld('continuum', bridge);
