import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge, PageEvent } from '../../shared/bridge.ts';

// A page has many listeners, so they share one subscription.
const listeners = new Set<(event: PageEvent) => void>();
ipcRenderer.on('event', (_sender, event: PageEvent) => listeners.forEach((listener) => listener(event)));

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke('call', name, input),
  desktop: (action, input) => ipcRenderer.invoke('desktop', action, input),
  subscribe(listener) {
    listeners.add(listener);
    return () => listeners.delete(listener);
  },
  userFolder: process.env.USERPROFILE ?? process.env.HOME,
  pathOf: (file) => webUtils.getPathForFile(file as File),
};

contextBridge.exposeInMainWorld('continuum', bridge);
