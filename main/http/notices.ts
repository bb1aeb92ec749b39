import type { ServerResponse } from 'node:http';
import type { Notice } from '../../shared/notices.ts';

/** A reader that falls this far behind is cut off, and reconnects. */
const MAX_UNSENT_BYTES = 1 << 20;

export interface NoticeStream {
  publish(notice: Notice): void;
  subscribe(response: ServerResponse): void;
}

/** Notices as server-sent events. A new reader is told the present activity first. */
export function createNoticeStream(): NoticeStream {
  const readers = new Set<ServerResponse>();
  let activity: Notice = { type: 'activity', activity: 'idle' };
  const send = (reader: ServerResponse, notice: Notice): void => {
    if (reader.writableLength > MAX_UNSENT_BYTES) reader.destroy();
    else reader.write(`data: ${JSON.stringify(notice)}\n\n`);
  };
  return {
    publish(notice) {
      if (notice.type === 'activity') activity = notice;
      for (const reader of readers) send(reader, notice);
    },
    subscribe(response) {
      readers.add(response.on('close', () => readers.delete(response)));
      send(response.writeHead(200, { 'content-type': 'text/event-stream' }), activity);
    },
  };
}
