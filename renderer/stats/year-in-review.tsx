import { Download, Image } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { desktop } from '../api.ts';
import { showToast } from '../data/act.ts';
import { useQuery } from '../data/query.ts';
import { setParams, useRoute } from '../data/route.ts';
import { useRange } from '../profile/filter.tsx';
import { Button } from '../ui/button.tsx';
import { Modal } from '../ui/dialog.tsx';
import { Check, Select } from '../ui/fields.tsx';
import { Loaded } from '../ui/state.tsx';
import { CARD, cardContent, drawCard, footerOf } from './year-card.ts';

type Props = Readonly<{ years: readonly number[] }>;

function Card({ years, year }: Props & Readonly<{ year: number }>): ReactNode {
  const { project } = useRange();
  const [withProjects, setWithProjects] = useState(false);
  const query = useQuery('stats', { project, from: `${year}`, to: `${year}` });
  const canvas = useRef<HTMLCanvasElement>(null);
  const content = query.data && !query.stale ? cardContent(query.data, year, withProjects, project) : undefined;
  useEffect(() => {
    if (canvas.current && content) drawCard(canvas.current, content);
  });

  const save = async (): Promise<void> => {
    const blob = await new Promise<Blob | null>((resolve) => canvas.current?.toBlob(resolve, 'image/png'));
    if (!blob) throw new Error('The image could not be drawn.');
    const png = new Uint8Array(await blob.arrayBuffer());
    if (await desktop('saveImage', { name: `continuum-${year}.png`, png })) showToast('Saved');
  };
  const said =
    content && [...content.figures, ...content.highlights, [footerOf(content)]].map((words) => words.join(' '));
  return (
    <div className="modal-body">
      <Loaded query={query}>
        {() => (
          <canvas
            ref={canvas}
            className="year-card"
            width={CARD.width * CARD.scale}
            height={CARD.height * CARD.scale}
            role="img"
            aria-label={content && `${content.title}: ${said?.join(', ')}`}
          />
        )}
      </Loaded>
      <div className="modal-foot">
        <Select
          label="Year"
          value={`${year}`}
          options={years.toSorted((a, b) => b - a).map((option) => [`${option}`, `${option}`])}
          onChange={(card) => setParams({ card })}
        />
        <Check checked={withProjects} onChange={({ target }) => setWithProjects(target.checked)}>
          Show project names
        </Check>
        <span className="grow" />
        <Button look="primary" icon={Download} run={save} disabled={!content}>
          Save as PNG
        </Button>
      </div>
    </div>
  );
}

export function YearInReview({ years }: Props): ReactNode {
  const { from } = useRange();
  const year = Number(useRoute().params.card);
  const first = years.includes(Number(from)) ? from : `${Math.max(...years)}`;
  return (
    <>
      <Button icon={Image} onClick={() => setParams({ card: first })}>
        Year in review
      </Button>
      {years.includes(year) && (
        <Modal title="Year in review" look="wide" onClose={() => setParams({ card: undefined })}>
          <Card years={years} year={year} />
        </Modal>
      )}
    </>
  );
}
