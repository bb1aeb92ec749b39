import type { ReactNode } from 'react';
import type { Erasure } from '../../shared/contract/erasing.ts';
import { describeErasure, hiddenLength } from '../../shared/erasure.ts';
import { clip, plural } from '../../shared/format.ts';

function Memories({ count, first }: Erasure['memories']): ReactNode {
  return (
    first.length > 0 && (
      <div className="card">
        {first.map((memory) => (
          <div key={memory.id} className="row">
            <span className="row-main">
              {clip(memory.text, 200)} <span className="muted">{hiddenLength(memory)}</span>
            </span>
          </div>
        ))}
        {count > first.length && <div className="row muted">and {count - first.length} more</div>}
      </div>
    )
  );
}

export function Copies({ copies }: Pick<Erasure, 'copies'>): ReactNode {
  return (
    copies.length > 0 && (
      <div className="notice warning copies">
        Continuum cannot erase these copies:
        <ul>
          {copies.map((copy) => (
            <li key={copy}>{copy}</li>
          ))}
        </ul>
      </div>
    )
  );
}

/** Exactly what an erasure will take, and what it cannot reach. */
export function WhatGoes({ erasure }: Readonly<{ erasure: Erasure }>): ReactNode {
  const { memories, shortened, copies } = erasure;
  return (
    <>
      <p>
        This erases <strong>{describeErasure(erasure)}</strong>.
      </p>
      <Memories {...memories} />
      {shortened.count > 0 && <p>The same words go from {plural(shortened.count, 'other memory')}.</p>}
      <Memories {...shortened} />
      <Copies copies={copies} />
    </>
  );
}
